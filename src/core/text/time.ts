/** Milliseconds since the epoch for a time from a file. One without a zone is UTC. */
export function instantOf(at: string | null | undefined): number | undefined {
  if (!at || !/^\d{4}-\d\d-\d\d/.test(at)) return undefined;
  const zoneless = /[T ][\d:.]+$/.test(at);
  const instant = Date.parse(zoneless ? `${at}Z` : at);
  return Number.isNaN(instant) ? undefined : instant;
}

/** The CLI's form of a time: UTC with six decimals. */
export function timestamp(milliseconds: number, microseconds = 0): string {
  const iso = new Date(milliseconds).toISOString();
  return `${iso.slice(0, -1)}${String(microseconds).padStart(3, '0')}+00:00`;
}

/**
 * A timestamp for `now` that sorts after `latest` as text, which is how rows are ordered, even if
 * that is ahead of the clock. Undefined when no timestamp does.
 */
export function timestampAfter(latest: string, now: number): string | undefined {
  if (timestamp(now) > latest) return timestamp(now);
  const exact = /^(.{23})(\d{3})\+00:00$/.exec(latest);
  const milliseconds = instantOf(exact?.[1] ?? latest.slice(0, 19));
  if (milliseconds === undefined) return undefined;
  const next = Number(exact?.[2]) + 1;
  const candidate = exact
    ? timestamp(milliseconds + Math.floor(next / 1000), next % 1000)
    : timestamp(milliseconds + 1000);
  return candidate > latest ? candidate : undefined;
}
