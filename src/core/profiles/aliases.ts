const IDS_OF_3_1 = new Map([
  ['architect', 'architect-alphonso'],
  ['curator', 'curator-carla'],
  ['designer', 'designer-dagmar'],
  ['implementer', 'implementer-ivan'],
  ['planner', 'planner-priti'],
  ['python-implementer', 'python-pedro'],
  ['researcher', 'researcher-robbie'],
  ['reviewer', 'reviewer-renata'],
]);

/** Work packages still carry ids of Spec Kitty 3.1. A profile that has such an id keeps it. */
export function currentId(id: string, profiles: ReadonlyMap<string, unknown>): string {
  return profiles.has(id) ? id : (IDS_OF_3_1.get(id) ?? id);
}
