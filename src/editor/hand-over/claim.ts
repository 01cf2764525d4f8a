import * as vscode from 'vscode';
import type { Claim } from '../../core/hand-over/job.ts';
import { occasionOf } from '../../core/hand-over/session.ts';
import { holderOf, type WorkPackage } from '../../core/missions/work-package.ts';
import { excerpt } from '../../core/text/wording.ts';
import { hasLiveProcess } from '../../workspace/hand-over/record-process.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';

/** Resolves to whether the agent now holds the work. Any refusal has been shown. */
export async function claimForAgent(
  { store, actions }: Needs<'store' | 'actions'>,
  seen: WorkPackage,
  claim: Claim,
  taker: { readonly actor: string; readonly profile: string },
): Promise<boolean> {
  if (!(await confirmIfHeld(seen, claim, taker.actor))) return false;
  await store.reload(seen.ref);
  const current = (): WorkPackage => store.workPackage(seen.ref) ?? seen;
  if (occasionOf(current()) !== occasionOf(seen)) {
    const message = `${seen.id} has moved in the meantime. Look at it again first.`;
    void vscode.window.showWarningMessage(plain(message));
    return false;
  }
  for (const action of claim.actions) {
    const preset = action === 'release' ? { text: `Handed to ${taker.actor}` } : taker;
    const results = await actions.run(action, [current()], preset);
    if (!results?.[0]?.ok) return false;
  }
  return true;
}

/** The holder may be at work in another window or in a terminal that is not ours. */
async function confirmIfHeld(
  workPackage: WorkPackage,
  { displaces }: Claim,
  agent: string,
): Promise<boolean> {
  const holder = excerpt(holderOf(workPackage) ?? '');
  if (!displaces && !(holder && (await hasLiveProcess(workPackage)))) return true;
  const question = displaces
    ? `Take ${workPackage.id} from ${holder} and hand it to ${agent}?`
    : `The process that took ${workPackage.id} is still running. Start ${agent} again?`;
  const detail = plain(
    `If ${holder} is still at work, stop it first. Its commits and its worktree stay.`,
  );
  const chosen = await vscode.window.showWarningMessage(
    plain(question),
    { modal: true, detail },
    'Hand Over',
  );
  return chosen !== undefined;
}
