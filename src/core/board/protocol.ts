// The page imports only types from here, which keeps zod out of its bundle.
import * as z from 'zod';
import { ACTION_IDS } from '../actions/action-table.ts';
import { BOARD_LANES, LANES } from '../lanes/lane.ts';
import type { Details } from '../missions/assignment-details.ts';
import type { CardDetails, MissionDocument } from './details.ts';
import type { Patch, Scope } from './frame.ts';

const mission = z.object({ project: z.string(), mission: z.string() });
const ref = mission.extend({ workPackage: z.string() });
const seen = z.object({ ref, lane: z.enum(LANES), seenEventId: z.string().optional() });
const pathInProject = z
  .string()
  .refine((path) => path.split(/[/\\]/).every((part) => part !== '' && part !== '..'));

export const scopeSchema = z.union([z.literal('unfinished'), mission]) satisfies z.ZodType<Scope>;

/** The one argument of each call that the page may make. */
const CALLS = {
  ready: z.object({}),
  chooseScope: z.object({}),
  manageTrust: z.object({}),
  inspect: z.object({ ref: ref.optional() }),
  describeAssignment: z.object({ ref }),
  drop: z.object({ cards: z.array(seen), lane: z.enum(BOARD_LANES) }),
  act: z.object({
    card: seen,
    action: z.enum(ACTION_IDS),
    subtasks: z.record(z.string(), z.boolean()).optional(),
  }),
  pressMark: z.object({ ref, command: z.string() }),
  runCommand: z.object({
    ref: z.union([ref, mission]),
    name: z.enum(['openChanges', 'handToAgent', 'openWorkPackage', 'whatNext']),
  }),
  openFile: z.object({
    ref: mission,
    paths: z.array(pathInProject),
    line: z.int().positive().optional(),
  }),
};

interface Answers {
  describeAssignment: Details | undefined;
  /** Why cards were refused. */
  drop: string[];
}

export type Call<Name extends keyof typeof CALLS> = z.output<(typeof CALLS)[Name]>;

export type HostFunctions = {
  readonly [Name in keyof typeof CALLS]: (
    call: Call<Name>,
  ) => Name extends keyof Answers ? Promise<Answers[Name]> : unknown;
};

export interface PageFunctions {
  readonly update: (patch: Patch) => void;
  readonly reveal: (cardKey: string) => void;
  readonly showDetails: (details: CardDetails) => void;
  readonly showDocuments: (documents: readonly MissionDocument[]) => void;
}

/** A birpc request for one of the calls above. The host expects no other message. */
export const messageSchema = z.union(
  Object.entries(CALLS).map(([name, argument]) =>
    z.object({
      t: z.literal('q'),
      i: z.string().optional(),
      m: z.literal(name),
      a: z.tuple([argument]),
    }),
  ),
);
