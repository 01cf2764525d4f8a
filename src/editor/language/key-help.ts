import * as vscode from 'vscode';
import { profileKeysAt } from '../../core/profiles/keys.ts';
import { spotAt, type Word } from '../../core/profiles/mentions.ts';
import { canonicalKey } from '../../core/profiles/yaml-source.ts';
import type { Needs } from '../services.ts';
import { inMarkdown } from '../support/plain-text.ts';
import { helpDocument, rangeOf } from './help-documents.ts';

/** It gives the same help from our JSON Schema, and nobody wants to read it twice. */
const YAML_EXTENSION = 'redhat.vscode-yaml';

/** Explains and completes the keys of a profile. */
export function keyHelp(
  services: Needs<'store' | 'profiles'>,
): vscode.HoverProvider & vscode.CompletionItemProvider {
  const keysAt = (
    document: vscode.TextDocument,
    position: vscode.Position,
  ): { word: Word; keys: Map<string, string> } | undefined => {
    const isOurs =
      helpDocument(services, document.uri)?.kind === 'profile' &&
      !vscode.extensions.getExtension(YAML_EXTENSION);
    const spot = isOurs
      ? spotAt(document.getText(), document.offsetAt(position), 'profile')
      : undefined;
    return spot && { word: spot.word, keys: profileKeysAt(spot) };
  };
  return {
    provideHover(document, position) {
      const found = keysAt(document, position);
      const meaning = found?.keys.get(canonicalKey(found.word.text));
      return meaning ? new vscode.Hover(inMarkdown(meaning)) : undefined;
    },
    provideCompletionItems(document, position) {
      const found = keysAt(document, position);
      if (!found) return undefined;
      const range = rangeOf(document, found.word);
      const hasColon = document.lineAt(position).text[range.end.character] === ':';
      return Array.from(found.keys, ([key, meaning]) => ({
        label: key,
        kind: vscode.CompletionItemKind.Property,
        documentation: meaning,
        insertText: hasColon ? key : `${key}: `,
        range,
      }));
    },
  };
}
