import * as vscode from 'vscode';
import { LIMITS } from '../../core/limits.ts';
import { decodeFile } from '../../workspace/files/files.ts';
import { pathWithin } from '../../workspace/files/paths.ts';
import type { Store } from '../../workspace/store/store.ts';
import { BRANCH_SCHEME } from '../support/documents.ts';

/** Shows, read-only, the files of missions that no worktree has checked out. */
export function provideBranchDocuments(store: Store): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(BRANCH_SCHEME, {
    async provideTextDocumentContent({ fsPath }) {
      await store.ready();
      for (const mission of store.missions()) {
        const path = pathWithin(mission.ref.project, fsPath) ?? '';
        const place = [mission.home, mission.logPlace].find(
          ({ commit, folder }) => commit && path.startsWith(`${folder}/`),
        );
        const bytes = place && (await store.filesOf(mission, place)).bytes(path, LIMITS.logBytes);
        if (bytes) return decodeFile(bytes).text;
      }
      throw new Error('The file does not exist.');
    },
  });
}
