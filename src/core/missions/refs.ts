export interface MissionRef {
  /** The project root's absolute path. */
  readonly project: string;
  /** The mission's folder name. */
  readonly mission: string;
}

export interface WorkPackageRef extends MissionRef {
  readonly workPackage: string;
}

/** Text that identifies a mission or a work package, for maps and view ids. */
export function keyOf(ref: MissionRef & { readonly workPackage?: string }): string {
  return JSON.stringify([ref.project, ref.mission, ref.workPackage]);
}
