import { globMatcher } from '../text/glob.ts';
import { counted, excerpt } from '../text/wording.ts';
import type { ProfileCatalog } from './catalog.ts';
import type { AgentProfile } from './profile.ts';

export interface TaskContext {
  readonly language?: string;
  readonly framework?: string;
  readonly complexity?: 'low' | 'medium' | 'high';
  /** The paths that the task touches. */
  readonly filePatterns?: readonly string[];
  readonly keywords?: readonly string[];
  /** Scales every score in place of each profile's own workload. */
  readonly currentTasks?: number;
  readonly profileId?: string;
  readonly role?: string;
}

export interface MatchOptions {
  /** How many active work packages name each id. */
  readonly workload?: ReadonlyMap<string, number>;
  /** The step's own profile. It comes first when nothing about the task points to another. */
  readonly defaultProfile?: string;
}

export interface Suggestion {
  readonly id: string;
  readonly score: number;
  readonly profile: AgentProfile;
  /** Its count of active work packages. */
  readonly load: number;
  readonly isFull: boolean;
  /** Plain-text phrases that account for the score and the place: "language python +0.4". */
  readonly reasons: readonly string[];
}

type Term = readonly [reason: string, value: number];

const WEIGHTS = { language: 0.4, framework: 0.2, file: 0.2, keyword: 0.1, role: 0.1 };
const COMPLEXITY = {
  low: { specialist: 0.9, generalist: 1 },
  medium: { specialist: 1, generalist: 1 },
  high: { specialist: 1.1, generalist: 0.9 },
};

/** Every candidate, best first. The scores are the CLI's; the order looks at more than the score. */
export function suggestProfiles(
  catalog: ProfileCatalog,
  context: TaskContext,
  { workload = new Map(), defaultProfile = '' }: MatchOptions = {},
): Suggestion[] {
  const { profileId = '', role = '' } = context;
  const asked = (catalog.find(profileId) ?? catalog.find(profileId.toLowerCase()))?.id;
  // As in the CLI, what is asked for by id may be a role, as "reviewer" is.
  const wanted = [asked, profileId, role].flatMap((name) => name?.toLowerCase() || []);
  const loads = loadByProfile(catalog, workload);
  const candidates = catalog.entries
    .values()
    .flatMap(({ id, profile, hidden, ancestors }) => {
      if (!profile || hidden || (profile.sentinel && id !== asked)) return [];
      const fit = roleFit(profile, wanted);
      if (wanted.length > 0 && !fit) return [];
      const load = loads.get(id) ?? 0;
      const signals = taskSignals(profile, context);
      const priority = profile['routing-priority'];
      const terms: Term[] = [
        ...signals,
        ...(fit ? [fit] : []),
        [`priority ${priority}`, priority / 100],
      ];
      const factors = scaling(context, context.currentTasks ?? load, ancestors.length > 0);
      const isFull = load >= profile['max-concurrent-tasks'];
      const isPrimary = fit?.[1] === WEIGHTS.role;
      return [{ id, profile, load, isFull, isPrimary, signals, ...scored(terms, factors) }];
    })
    .toArray();

  const hasSignal = candidates.some(({ signals }) => signals.length > 0);
  const fallback = hasSignal ? undefined : catalog.find(defaultProfile)?.id;
  return candidates
    .sort(
      (a, b) =>
        Number(b.id === asked) - Number(a.id === asked) ||
        Number(a.isFull) - Number(b.isFull) ||
        Number(b.id === fallback) - Number(a.id === fallback) ||
        Number(b.isPrimary) - Number(a.isPrimary) ||
        b.score - a.score,
    )
    .map(({ isPrimary, signals, reasons, ...suggestion }) => ({
      ...suggestion,
      reasons: [
        ...(suggestion.isFull
          ? [`at its limit of ${suggestion.profile['max-concurrent-tasks']}`]
          : []),
        ...(suggestion.id === fallback ? ['the default for this step'] : []),
        ...reasons,
      ],
    }));
}

/** Adds up counts under the ids of the catalog, since work packages may use ids of 3.1. */
export function loadByProfile(
  catalog: ProfileCatalog,
  workload: ReadonlyMap<string, number>,
): Map<string, number> {
  const loads = new Map<string, number>();
  for (const [written, count] of workload) {
    const id = catalog.find(written)?.id;
    if (id) loads.set(id, (loads.get(id) ?? 0) + count);
  }
  return loads;
}

function roleFit({ 'profile-id': id, roles }: AgentProfile, wanted: string[]): Term | undefined {
  if (wanted.includes(id.toLowerCase())) return ['named by id', WEIGHTS.role];
  const role = roles.find((held) => wanted.includes(held));
  if (role === undefined) return undefined;
  return role === roles[0]
    ? [`role ${excerpt(role)}`, WEIGHTS.role]
    : [`secondary role ${excerpt(role)}`, WEIGHTS.role / 2];
}

function taskSignals(profile: AgentProfile, context: TaskContext): Term[] {
  const known = profile['specialization-context'];
  if (!known) return [];
  const shared = (
    own: readonly string[],
    given: readonly (string | undefined)[] = [],
  ): string | undefined => {
    const words = new Set(given.map((word) => word?.toLowerCase()));
    return own.find((word) => words.has(word.toLowerCase()));
  };
  const signal = (kind: keyof typeof WEIGHTS, found: string | undefined): Term[] =>
    found === undefined ? [] : [[`${kind} ${excerpt(found)}`, WEIGHTS[kind]]];
  const globs = known['file-patterns'].map((glob) => globMatcher(glob, { optionalGlobstar: true }));
  return [
    signal('language', shared(known.languages, [context.language])),
    signal('framework', shared(known.frameworks, [context.framework])),
    signal(
      'file',
      context.filePatterns?.find((path) => globs.some((matches) => matches(path))),
    ),
    signal('keyword', shared(known['domain-keywords'], context.keywords)),
  ].flat();
}

function scaling({ complexity = 'medium' }: TaskContext, load: number, hasParent: boolean): Term[] {
  const kind = hasParent ? 'specialist' : 'generalist';
  const factors: Term[] = [
    [counted(load, 'active work package'), load < 3 ? 1 : load < 5 ? 0.85 : 0.7],
    [`${kind} on a task of ${complexity} complexity`, COMPLEXITY[complexity][kind]],
  ];
  return factors.filter(([, factor]) => factor !== 1);
}

function scored(terms: Term[], factors: Term[]): Pick<Suggestion, 'score' | 'reasons'> {
  const sum = terms.reduce((total, [, value]) => total + value, 0);
  const score = factors.reduce((product, [, factor]) => product * factor, sum);
  return {
    // Rounding keeps floating-point noise from deciding a tie.
    score: Number(score.toFixed(6)),
    reasons: [
      ...terms.map(([reason, value]) => `${reason} +${value}`),
      ...factors.map(([reason, factor]) => `${reason} ×${factor}`),
    ],
  };
}
