import * as vscode from 'vscode';
import { placesOf, resolvedText } from '../../core/profiles/resolved-text.ts';
import type { Needs } from '../services.ts';
import { fileUri } from '../support/documents.ts';
import { profileRefFrom } from './profile-refs.ts';
import { RESOLVED_SCHEME } from './resolved-scheme.ts';

/** Serves each profile as read-only text that follows its files, and links to them. */
export function serveResolvedProfiles({
  store,
  profiles,
}: Needs<'store' | 'profiles'>): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();

  const provideTextDocumentContent = async (uri: vscode.Uri): Promise<string> => {
    const { project = '', profile = '' } = profileRefFrom(uri);
    await store.ready();
    return store.project(project)
      ? resolvedText(await profiles.catalog(project), profile)
      : "# This profile's project is not in the workspace.\n";
  };

  const provideDocumentLinks = (document: vscode.TextDocument): vscode.DocumentLink[] => {
    const { project = '', profile = '' } = profileRefFrom(document.uri);
    const catalog = profiles.loaded(project);
    const entry = catalog?.find(profile);
    const text = document.getText();
    return (catalog && entry ? placesOf(catalog, entry) : []).flatMap(({ path }) => {
      const start = path ? text.indexOf(` ${path}`) + 1 : 0;
      if (!path || start === 0) return [];
      const from = document.positionAt(start);
      const range = new vscode.Range(from, from.translate(0, path.length));
      return new vscode.DocumentLink(range, fileUri(project, path));
    });
  };

  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(RESOLVED_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
    vscode.languages.registerDocumentLinkProvider(
      { scheme: RESOLVED_SCHEME },
      { provideDocumentLinks },
    ),
    profiles.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === RESOLVED_SCHEME) changed.fire(uri);
      }
    }),
    changed,
  );
}
