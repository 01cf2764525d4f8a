import { isMap, isNode, isScalar, parseDocument, Scalar, stringify } from 'yaml';
import { splitFrontmatter } from '../text/frontmatter.ts';
import { parseYamlMapping } from '../text/yaml.ts';

const KEY = 'agent_profile';

/** Replaces the text between two offsets. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export type Assignment =
  | { readonly ok: true; readonly edit: TextEdit }
  | { readonly ok: false; readonly reason: string };

export function applyEdit(source: string, { start, end, text }: TextEdit): string {
  return source.slice(0, start) + text + source.slice(end);
}

/** The one edit of a work package's text that sets its profile. An empty id clears it. */
export function assignmentEdit(markdown: string, id: string): Assignment {
  const refuse = (reason: string): Assignment => ({ ok: false, reason });
  const frontmatter = splitFrontmatter(markdown);
  if (!frontmatter) return refuse('The file has no frontmatter. Add it between two "---" lines.');
  const { yaml, offset, firstLine } = frontmatter;
  const before = parseYamlMapping(yaml, firstLine);
  if (before.fault) {
    return refuse(`Line ${before.fault.line}: ${before.fault.message} Correct it first.`);
  }

  const edit = editOf(yaml, id, markdown.slice(0, offset).endsWith('\r\n') ? '\r\n' : '\n');
  const after = edit && parseYamlMapping(applyEdit(yaml, edit));
  if (!edit || after?.fault || after?.data?.[KEY] !== id) {
    return refuse(`"${KEY}" cannot be set without changing more of the file. Edit it by hand.`);
  }
  return { ok: true, edit: { ...edit, start: offset + edit.start, end: offset + edit.end } };
}

function editOf(yaml: string, id: string, newline: string): TextEdit | undefined {
  const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
  const { contents } = parseDocument(yaml, { uniqueKeys: false });
  const map = isMap(contents) ? contents : undefined;
  const value = map?.items.find(({ key }) => isScalar(key) && key.value === KEY)?.value;
  if (!isNode(value)) {
    const start = map?.range[0] ?? 0;
    if (map?.flow) return insert(start + 1, `${KEY}: ${written(id)}, `);
    const indent = ' '.repeat(start - (yaml.slice(0, start).lastIndexOf('\n') + 1));
    return insert(yaml.length, `${indent}${KEY}: ${written(id)}${newline}`);
  }
  // An anchor would carry the edit to other keys.
  if (value.anchor) return undefined;
  const [start, end] = value.range;
  const text = written(id, isScalar(value) ? value.type : undefined);
  if (start < end) return { start, end: start + yaml.slice(start, end).trimEnd().length, text };
  return insert(yaml.slice(0, start).trimEnd().length, ` ${text}`);
}

/** Keeps the quotes that were there, and adds them where an id would not be read as text. */
function written(id: string, style?: Scalar.Type): string {
  const isWord = /^[\w.-]*$/.test(id);
  if (isWord && style === Scalar.QUOTE_SINGLE) return `'${id}'`;
  return isWord && style !== Scalar.QUOTE_DOUBLE ? stringify(id).trimEnd() : JSON.stringify(id);
}
