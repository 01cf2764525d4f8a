import type * as vscode from 'vscode';
import type { NextSteps } from '../workspace/next-step/next-steps.ts';
import type { ProfileRepository } from '../workspace/profiles/profile-repository.ts';
import type { Store } from '../workspace/store/store.ts';
import type { Writer } from '../workspace/writing/writer.ts';
import type { ActionRunner } from './actions/action-runner.ts';
import type { Assignments } from './assignments/assignments.ts';
import type { Marks } from './support/marks.ts';

interface Services {
  readonly context: vscode.ExtensionContext;
  readonly log: vscode.LogOutputChannel;
  readonly store: Store;
  readonly writer: Writer;
  readonly profiles: ProfileRepository;
  readonly nextSteps: NextSteps;
  readonly actions: ActionRunner;
  readonly assignments: Assignments;
  readonly marks: Marks;
}

/** A feature names the services that it uses, and can reach no others. */
export type Needs<Names extends keyof Services> = Pick<Services, Names>;
