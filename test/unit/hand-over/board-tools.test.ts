import assert from 'node:assert/strict';
import { parseToolInput } from '../../../src/core/hand-over/tool-inputs.ts';
import { BoardTools } from '../../../src/workspace/hand-over/board-tools.ts';
import { makeProject, MISSION } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { openProject } from '../../support/writers.ts';

const names = { mission: MISSION, workPackage: 'WP01' };

describe('the chat tools', () => {
  it('cannot force a move, name an actor or confirm', () => {
    for (const { message, ...extra } of [
      { action: 'force', message: /at action/ },
      { actor: 'maintainer', message: /"actor"/ },
      { confirmed: true, message: /"confirmed"/ },
      { lane: 'done', message: /at lane/ },
    ]) {
      assert.throws(
        () => parseToolInput('runAction', { ...names, action: 'approve', ...extra }),
        message,
      );
    }
  });

  it('act under their own name, and cannot approve their own work', async () => {
    const project = await openProject();
    const tools = new BoardTools(project);
    assert.deepEqual(await tools.runAction({ ...names, action: 'start' }), {
      ok: true,
      lane: 'in_progress',
    });
    assert.deepEqual(
      new Set(
        project
          .rows()
          .slice(1)
          .map(({ actor }) => actor),
      ),
      new Set(['editor-chat']),
    );
    await project.accepted('force', { lane: 'for_review', text: 'Ready' });
    assert.match(
      (await tools.runAction({ ...names, action: 'approve' })).reason,
      /self-review.*Only the user/,
    );
  });

  it('refuse a move of work that has moved since the user was asked', async () => {
    const project = await openProject();
    const seen = project.workPackage().moves.at(-1).id;
    await project.accepted('claim', { actor: 'codex' });
    const result = await new BoardTools(project).runAction(
      { ...names, action: 'cancel', text: 'No' },
      seen,
    );
    assert.match(result.reason, /codex moved WP01/);
  });

  it('ask for the project only when a name is ambiguous', async () => {
    const roots = [makeProject({ withGit: false }).root, makeProject({ withGit: false }).root];
    const tools = new BoardTools({ store: await openStore(roots) });
    await assert.rejects(tools.readWorkPackage(names), /Give "project" too/);
    await assert.rejects(tools.readBoard({ mission: 'nope' }), /no mission "nope"/);
    assert.match(
      (await tools.readWorkPackage({ ...names, project: roots[1] })).text,
      /Count the birds/,
    );
  });
});
