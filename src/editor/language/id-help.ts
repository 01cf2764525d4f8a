import * as vscode from 'vscode';
import { mentionAt, spotAt, type Mention, type Spot } from '../../core/profiles/mentions.ts';
import { excerpt } from '../../core/text/wording.ts';
import { plain } from '../support/plain-text.ts';
import { GLOSSARIES, type GlossaryNeeds, type Term } from './glossaries.ts';
import { helpDocument, rangeOf, type HelpDocument } from './help-documents.ts';

const AGENT_KEYS = new Set(['agent', 'model', 'agent-profile', 'role', 'assignee']);

interface Place {
  readonly file: HelpDocument;
  readonly spot: Spot;
  readonly mention: Mention | undefined;
}

/** Hover, go to definition and completion for the ids that a project's files use. */
export class IdHelp
  implements vscode.HoverProvider, vscode.DefinitionProvider, vscode.CompletionItemProvider
{
  readonly #services: GlossaryNeeds;
  readonly #offered = new WeakMap<vscode.CompletionItem, Term>();

  constructor(services: GlossaryNeeds) {
    this.#services = services;
  }

  async provideHover(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    const place = this.#placeAt(document, position);
    if (!place) return undefined;
    const { file, spot, mention } = place;
    if (file.workPackage && AGENT_KEYS.has(spot.topKey ?? '')) {
      const named = mention?.isCertain ? mention : undefined;
      const { assignments } = this.#services;
      const content = named
        ? assignments.profileHover(file.project, named.id, file.workPackage)
        : assignments.hover(file.workPackage);
      return new vscode.Hover(await content, rangeOf(document, named ?? spot.word));
    }
    if (!mention) return undefined;
    const glossary = await GLOSSARIES[mention.subject](this.#services, file);
    const content = await (glossary?.find(mention.id)?.hover() ??
      (mention.isCertain ? glossary?.unknown(mention.id) : undefined));
    return content && new vscode.Hover(content, rangeOf(document, mention));
  }

  async provideDefinition(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.LocationLink[] | undefined> {
    const { file, mention } = this.#placeAt(document, position) ?? {};
    if (!file || !mention) return undefined;
    const glossary = await GLOSSARIES[mention.subject](this.#services, file);
    const target = glossary?.find(mention.id)?.definition();
    const originSelectionRange = rangeOf(document, mention);
    return target && [{ originSelectionRange, targetUri: target.uri, targetRange: target.range }];
  }

  async provideCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    _token: vscode.CancellationToken,
    { triggerCharacter }: vscode.CompletionContext,
  ): Promise<vscode.CompletionItem[] | undefined> {
    const { file, spot } = this.#placeAt(document, position) ?? {};
    if (!file || !spot) return undefined;
    const { expects, isYaml, word, line } = spot;
    if (expects ? triggerCharacter && expects !== 'profile' : isYaml || triggerCharacter) {
      return undefined;
    }

    // A list's dash is no part of the id, and needs a space after it.
    const isDash = word.text === '-';
    const range = isDash ? new vscode.Range(position, position) : rangeOf(document, word);
    const isQuoted = /["']$/.test(line.text.slice(0, word.start - line.start));
    const subjects = expects ? [GLOSSARIES[expects]] : Object.values(GLOSSARIES);
    const glossaries = await Promise.all(subjects.map((open) => open(this.#services, file)));
    return glossaries.flatMap((glossary) =>
      (glossary?.all() ?? [])
        .filter(({ isUnlisted }) => !isUnlisted)
        .map((term) => {
          const id = isYaml ? term.id : (term.inProse ?? term.id);
          const isBare = !isYaml || isQuoted || /^[a-z][\w.-]*$/i.test(id);
          const item = {
            label: { label: plain(id), description: plain(excerpt(term.summary, 60)) },
            kind: glossary?.itemKind,
            insertText: (isDash ? ' ' : '') + (isBare ? id : JSON.stringify(id)),
            filterText: `${id} ${excerpt(term.summary, 60)}`,
            range,
          };
          this.#offered.set(item, term);
          return item;
        }),
    );
  }

  async resolveCompletionItem(item: vscode.CompletionItem): Promise<vscode.CompletionItem> {
    item.documentation = await this.#offered.get(item)?.hover();
    return item;
  }

  #placeAt(document: vscode.TextDocument, position: vscode.Position): Place | undefined {
    const file = helpDocument(this.#services, document.uri);
    const offset = document.offsetAt(position);
    const spot = file && spotAt(document.getText(), offset, file.kind);
    return spot && { file, spot, mention: mentionAt(spot, offset) };
  }
}
