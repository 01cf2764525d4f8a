import { PROFILE_LIMITS } from './limits.ts';

/** The candidate that a mistyped or shortened word most likely means. Undefined if none is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.trim().toLowerCase();
  if (typed === '' || typed.length > PROFILE_LIMITS.hintedLength) return undefined;
  const tolerance = Math.ceil(typed.length / 3);
  let best: { candidate: string; distance: number } | undefined;
  for (const candidate of candidates) {
    const known = candidate.slice(0, PROFILE_LIMITS.hintedLength).toLowerCase();
    const isPart = typed.length > 3 && known.includes(typed);
    const isInReach = Math.abs(known.length - typed.length) <= tolerance;
    const distance = Math.min(
      isInReach ? editDistance(typed, known) : Infinity,
      isPart ? tolerance : Infinity,
    );
    if (distance < (best?.distance ?? tolerance + 1)) best = { candidate, distance };
  }
  return best?.candidate;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length }, (_, index) => index + 1);
  for (let i = 0; i < a.length; i++) {
    let [diagonal, left] = [i, i + 1];
    row = row.map((above, j) => {
      left = Math.min(above + 1, left + 1, diagonal + (a[i] === b[j] ? 0 : 1));
      diagonal = above;
      return left;
    });
  }
  return row.at(-1) ?? a.length;
}
