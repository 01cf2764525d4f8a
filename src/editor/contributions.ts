/** One feature's share of `contributes` in package.json, which `npm run manifest` assembles. */
export interface Contributions {
  readonly commands?: readonly CommandContribution[];
  readonly menus?: Readonly<Record<string, readonly MenuItem[]>>;
  /** Views of the extension's one container, top to bottom by `order`. */
  readonly views?: readonly ViewContribution[];
  readonly settings?: Readonly<Record<`kittyBoard.${string}`, object>>;
  /** Any other contribution point, as VS Code spells it. */
  readonly [point: string]: unknown;
}

interface CommandContribution {
  readonly command: string;
  readonly title: string;
  readonly category: string;
  readonly icon?: string;
}

interface MenuItem {
  readonly command: string;
  readonly when?: string;
  readonly group?: string;
}

interface ViewContribution {
  readonly id: string;
  readonly name: string;
  readonly icon: string;
  readonly order: number;
  readonly when?: string;
  readonly visibility?: 'visible' | 'collapsed';
  readonly initialSize?: number;
}

export function command(name: string, title: string, icon?: string): CommandContribution {
  return {
    command: `kittyBoard.${name}`,
    title,
    category: 'Spec Kitty',
    ...(icon && { icon: `$(${icon})` }),
  };
}

export function menuItem(name: string, when: string, group?: string): MenuItem {
  return { command: `kittyBoard.${name}`, when, ...(group && { group }) };
}
