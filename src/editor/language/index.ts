import * as vscode from 'vscode';
import { splitFrontmatter } from '../../core/text/frontmatter.ts';
import type { Needs } from '../services.ts';
import { missionDocument } from '../support/documents.ts';

const AGENT_FIELD = /^(?:agent|model|agent_profile|role|assignee)[ \t]*:/;

export function registerLanguageHelp({
  store,
  assignments,
}: Needs<'store' | 'assignments'>): vscode.Disposable {
  return vscode.languages.registerHoverProvider(
    { scheme: 'file', pattern: '**/kitty-specs/*/tasks/**' },
    {
      async provideHover(document, position) {
        const workPackage = missionDocument(store, document.uri)?.workPackage;
        const frontmatter = workPackage && splitFrontmatter(document.getText());
        if (
          !frontmatter ||
          document.offsetAt(position) >= frontmatter.offset + frontmatter.yaml.length
        )
          return undefined;
        let key = position.line;
        while (key > 0 && /^\s/.test(document.lineAt(key).text)) key--;
        if (!AGENT_FIELD.test(document.lineAt(key).text)) return undefined;
        return new vscode.Hover(
          await assignments.hover(workPackage),
          document.lineAt(position).range,
        );
      },
    },
  );
}
