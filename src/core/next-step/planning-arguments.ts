// The arguments of the CLI's planning commands, which we run but do not imitate.

export function initArguments(tools: readonly string[]): string[] {
  return ['init', '.', '--ai', tools.join(',')];
}

/** "Café menu: v2" gives "cafe-menu-v2". The CLI takes only a to z and digits, so it may be empty. */
export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? '';
}

export function createArguments(name: string, family: string): string[] {
  return ['agent', 'mission', 'create', slugOf(name), '--mission-type', family];
}

export function finalizeArguments(mission: string): string[] {
  return ['agent', 'mission', 'finalize-tasks', '--mission', mission];
}
