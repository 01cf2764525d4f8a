import MarkdownIt, { type Token } from 'markdown-it';
import type { Prose } from './details.ts';

const parser = new MarkdownIt({ html: false });
parser.renderer.rules.image = (tokens, index) =>
  parser.utils.escapeHtml(`[${tokens[index]?.content || 'image'}]`);

/**
 * HTML for Markdown that an agent wrote. Raw HTML stays text and images become their description.
 * A link goes to the web or, as `data-path`, to a file of the project; any other goes nowhere.
 */
export function renderProse({ path, markdown }: Prose): string {
  const tokens = parser.parse(markdown, {});
  for (const token of tokens) {
    // Table cells come with inline styles, which the page's policy forbids.
    token.attrs = token.attrs?.filter(([name]) => name !== 'style') ?? null;
    if (token.type.startsWith('heading_')) flattenHeading(token);
    for (const child of token.children ?? []) if (child.type === 'link_open') aimLink(child, path);
  }
  return parser.renderer.render(tokens, parser.options, {});
}

/** All sit one level below the pane's own headings, and keep their look through a class. */
function flattenHeading(token: Token): void {
  if (token.nesting > 0) token.attrSet('class', token.tag);
  token.tag = 'h4';
}

function aimLink(token: Token, from: string): void {
  const address = String(token.attrGet('href'));
  if (/^https?:\/\//i.test(address)) return token.attrSet('title', address);
  const path = pathFrom(from, address);
  token.attrs = path ? Object.entries({ href: '#', title: path, 'data-path': path }) : null;
}

function pathFrom(file: string, address: string): string | undefined {
  const relative = parser.utils.lib.mdurl.decode(address.replace(/[#?].*/s, ''), '');
  if (relative === '' || /^\/|[:\\]/.test(relative)) return undefined;
  const parts = file.split('/').slice(0, -1);
  for (const part of relative.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts.join('/');
}
