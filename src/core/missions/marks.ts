/** Something worth a glance about a work package, which its files alone do not say. */
export interface Mark {
  /** A codicon. */
  readonly icon: string;
  /** A word or two, such as "Stalled". */
  readonly label: string;
  /** A sentence. */
  readonly detail: string;
  readonly tone: 'warning' | 'information';
  /** Run with the work package's reference when the mark is pressed. */
  readonly command?: `kittyBoard.${string}`;
}
