export interface GlobOptions {
  /** Lets a folder written as two stars also stand for no folder at all. */
  readonly optionalGlobstar?: boolean;
}

interface Step {
  readonly accepts: (character: string) => boolean;
  readonly repeats?: boolean;
  /** How many steps, starting with this one, may be left out together. */
  readonly optional?: number;
}

/**
 * Python's `fnmatchcase`, which the CLI uses: `*` crosses "/", `?` and `[…]` take one character,
 * and braces and backslashes are plain text. Takes time in proportion to pattern × path.
 */
export function globMatcher(pattern: string, options: GlobOptions = {}): (path: string) => boolean {
  const steps = parseGlob(Array.from(pattern), options);
  // A set visits what is added during the loop, so one pass follows every chain of omissions.
  const withOmissions = (positions: Set<number>): Set<number> => {
    for (const at of positions) {
      const step = steps[at];
      if (step?.repeats) positions.add(at + 1);
      if (step?.optional) positions.add(at + step.optional);
    }
    return positions;
  };
  return (path) => {
    let positions = withOmissions(new Set([0]));
    for (const character of path) {
      const next = new Set<number>();
      for (const at of positions) {
        const step = steps[at];
        if (step?.accepts(character)) next.add(step.repeats ? at : at + 1);
      }
      if (next.size === 0) return false;
      positions = withOmissions(next);
    }
    return positions.has(steps.length);
  };
}

const ANY: Step = { accepts: () => true };

function parseGlob(signs: readonly string[], { optionalGlobstar }: GlobOptions): Step[] {
  const steps: Step[] = [];
  const lastBracket = signs.lastIndexOf(']');
  for (let at = 0; at < signs.length; at++) {
    const sign = signs[at];
    const firstMember = at + (signs[at + 1] === '!' ? 2 : 1);
    if (sign === '*') {
      const isGlobstar =
        optionalGlobstar &&
        (signs[at - 1] ?? '/') === '/' &&
        signs.slice(at, at + 3).join('') === '**/';
      // The first star takes one character, so that the three steps are left out whole or not at all.
      if (isGlobstar) steps.push({ ...ANY, optional: 3 });
      else if (!steps.at(-1)?.repeats) steps.push({ ...ANY, repeats: true });
    } else if (sign === '[' && firstMember < lastBracket) {
      const end = signs.indexOf(']', firstMember + 1);
      steps.push(characterClass(signs.slice(firstMember, end), firstMember > at + 1));
      at = end;
    } else {
      steps.push(sign === '?' ? ANY : { accepts: (character) => character === sign });
    }
  }
  return steps;
}

function characterClass(members: readonly string[], negated: boolean): Step {
  const code = (character = ''): number => character.codePointAt(0) ?? 0;
  const ranges: [number, number][] = [];
  for (let at = 0; at < members.length; at++) {
    const low = code(members[at]);
    if (members[at + 1] === '-' && at + 2 < members.length) at += 2;
    ranges.push([low, code(members[at])]);
  }
  return {
    accepts: (character) =>
      negated !== ranges.some(([low, high]) => low <= code(character) && code(character) <= high),
  };
}
