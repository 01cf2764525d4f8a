import * as vscode from 'vscode';
import type { RunRequest } from '../../core/next-step/context.ts';
import { stepTitle, type Decision } from '../../core/next-step/decision.ts';
import { isOffered } from '../../core/next-step/offers.ts';
import { excerpt } from '../../core/text/wording.ts';
import { userName } from '../../workspace/writing/facts.ts';
import { chosenName } from '../actions/action-runner.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { askLine, askOne } from '../support/questions.ts';
import { resolveMission } from '../support/references.ts';

type Services = Needs<'store' | 'nextSteps'>;

/** Resolves to undefined when the person backs out. */
type Ask = (decision: Decision, title: string) => Promise<RunRequest | undefined>;

/** The mission that a command is for, from its argument or from among those where it is offered. */
export async function resolveDecision(
  { store, nextSteps }: Services,
  argument: unknown,
  { name, title }: { readonly name: string; readonly title: string },
): Promise<Decision | undefined> {
  await nextSteps.ranking(Date.now());
  const mission = await resolveMission(store, argument, title, ({ ref }) => {
    const decision = nextSteps.current(ref);
    return decision !== undefined && isOffered(name, decision);
  });
  return mission && nextSteps.decision(mission.ref);
}

/** The commands that change a run, by name. */
export function runCommands(services: Services): Record<string, (argument: unknown) => unknown> {
  const command = (name: string, title: string, ask: Ask) => async (argument: unknown) => {
    const seen = await resolveDecision(services, argument, { name, title });
    const request = seen && (await ask(seen, plain(`${title}: ${stepTitle(seen)}`)));
    if (request) await change(services, seen, request);
  };
  return {
    advanceRun: command('advanceRun', 'Advance Run', async () => ({ kind: 'advance' })),
    recoverRun: command('recoverRun', 'Recover Run', async () => ({ kind: 'recover' })),
    reportFailure: command('reportFailure', 'Report a Failure', askFailure),
    answerQuestion: command('answerQuestion', 'Answer Question', askAnswer),
  };
}

const askFailure: Ask = async (_, title) => {
  const note = await askLine({
    title,
    prompt: 'What went wrong? The run stays stopped until you recover it.',
    placeHolder: 'Note (optional)',
  });
  return note === undefined ? undefined : { kind: 'fail', note };
};

const askAnswer: Ask = async ({ question, run }, title) => {
  if (!question) throw new Error('This mission has no open question.');
  const text = plain(excerpt(question.text, 300));
  const takeOwnership = question.options.length > 0 && run?.owner === undefined;
  const description = takeOwnership ? "and become the mission's owner" : undefined;
  const items = question.options.map((option) => ({
    label: plain(excerpt(option)),
    description,
    option,
  }));
  const answer = await (items.length > 0
    ? askOne(items, { title, placeHolder: text }).then((item) => item?.option)
    : askLine({
        title,
        prompt: text,
        validateInput: (value) => (value.trim() === '' ? 'Enter the answer first.' : undefined),
      }));
  return answer ? { kind: 'answer', question: question.id, answer, takeOwnership } : undefined;
};

async function change(
  { store, nextSteps }: Services,
  seen: Decision,
  request: RunRequest,
): Promise<void> {
  const { ref, step: seenStep } = seen;
  // Asking git for a name runs a program, and the change is refused without trust anyway.
  const id = chosenName() ?? (store.isTrusted ? await userName(ref.project) : '');
  const result = await nextSteps.change(ref, {
    ...request,
    seenStep,
    actor: { id, type: 'human' },
  });
  if (!result.ok) return void vscode.window.showWarningMessage(plain(result.reason));

  const { decision, hasChanged } = result;
  const why = decision.guardFailures[0]?.message ?? decision.reason;
  const buttons = decision.kind === 'terminal' ? [] : ['What Next?'];
  const shown = hasChanged
    ? vscode.window.showInformationMessage(plain(decision.reason), ...buttons)
    : vscode.window.showWarningMessage(plain(`The run stays where it is. ${why}`), ...buttons);
  void shown.then((chosen) => chosen && vscode.commands.executeCommand('kittyBoard.whatNext', ref));
}
