import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Writer } from '../../src/workspace/writing/writer.ts';
import { makeProject } from './projects.ts';
import { openStore } from './stores.ts';

/** A project with a store and a writer on it. */
export async function openProject(options) {
  return withWriter(makeProject(options), options);
}

export async function withWriter(project, { isTrusted = true } = {}) {
  const store = await openStore(project.root, { isTrusted });
  const writer = new Writer(store);
  const notices = [];
  writer.onDidNotice((notice) => notices.push(notice));
  const act = (action, { workPackage, ...fields } = {}) =>
    writer.act({ ...project.ref(workPackage), action, ...fields });
  return {
    ...project,
    store,
    writer,
    notices,
    act,
    mission: () => store.mission(project.ref()),
    workPackage: (id) => store.workPackage(project.ref(id)),
    /** Runs an action that must succeed, and returns the rows that it appended. */
    async accepted(action, fields) {
      const before = project.rows().length;
      const result = await act(action, fields);
      assert.equal(result.reason, undefined);
      return project.rows().slice(before);
    },
    /** Runs an action that must be refused for this reason, with the log left as it was. */
    async refused(action, fields, reason) {
      const before = readFileSync(project.log);
      const result = await act(action, fields);
      assert.equal(result.ok, false);
      assert.match(result.reason, reason);
      assert.ok(readFileSync(project.log).equals(before));
      return result;
    },
  };
}
