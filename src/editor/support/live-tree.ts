import * as vscode from 'vscode';
import { throttle, TREE_REFRESH_MS } from './throttle.ts';

/** The editor drops a redraw of a row that it is just unfolding, so we look again after this long. */
const RECHECK_MS = 1000;

/** What a tree shows right now. Each call may make new nodes. */
export interface TreeSource<Node> {
  getChildren(node?: Node): Node[];
  getTreeItem(node: Node): vscode.TreeItem;
  /** Reads what an unfolding row's children still lack, so that they do not shift once shown. */
  prepare?(node: Node): Promise<void> | undefined;
  /** Asked only when the mouse rests on a row. */
  getTooltip?(node: Node): Promise<vscode.MarkdownString | undefined>;
}

/**
 * Redraws only the rows that differ from what the editor has drawn. A redraw closes a row's hover
 * and loses a click on its buttons, and with agents at work something changes all the time.
 */
export class LiveTree<Node extends object>
  implements vscode.TreeDataProvider<Node>, vscode.Disposable
{
  readonly #source: TreeSource<Node>;
  readonly #changed = new vscode.EventEmitter<Node[] | undefined>();
  readonly #update = throttle(TREE_REFRESH_MS, () => void this.#redraw({ rechecks: true }));
  /** What the editor was last given, for each row that it has asked about. */
  readonly #items = new WeakMap<Node, { id: string | undefined; look: string }>();
  readonly #tooltips = new WeakMap<Node, string | undefined>();
  readonly #children = new WeakMap<object, Node[]>();
  /** One node for each id. The editor keeps some replaced nodes, and with them whole missions. */
  readonly #nodes = new Map<string, Node>();
  #recheck: ReturnType<typeof setTimeout> | undefined;

  readonly onDidChangeTreeData = this.#changed.event;
  /** Call it whenever the source may have changed. */
  readonly update = this.#update.request;

  constructor(source: TreeSource<Node>) {
    this.#source = source;
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (parent) await this.#source.prepare?.(parent);
    else this.#nodes.clear();
    const children = this.#source.getChildren(parent).map((node) => this.#reuse(node));
    this.#children.set(parent ?? this, children);
    return children;
  }

  getTreeItem(node: Node): vscode.TreeItem {
    const item = this.#source.getTreeItem(node);
    this.#items.set(node, { id: item.id, look: JSON.stringify(item) });
    this.#tooltips.delete(node);
    return item;
  }

  async resolveTreeItem(item: vscode.TreeItem, node: Node): Promise<vscode.TreeItem> {
    const tooltip = await this.#source.getTooltip?.(node);
    this.#tooltips.set(node, tooltip?.value);
    item.tooltip ??= tooltip;
    return item;
  }

  dispose(): void {
    clearTimeout(this.#recheck);
    this.#update.dispose();
    this.#changed.dispose();
  }

  #reuse(node: Node): Node {
    const { id } = this.#source.getTreeItem(node);
    const known = id === undefined ? undefined : this.#nodes.get(id);
    if (id !== undefined && !known) this.#nodes.set(id, node);
    return known ? overwrite(known, node) : node;
  }

  async #redraw({ rechecks }: { readonly rechecks: boolean }): Promise<void> {
    const [outdated, hovered]: [Node[], Node[]] = [[], []];
    if (!this.#compare(undefined, outdated, hovered)) {
      this.#children.delete(this);
      return this.#changed.fire(undefined);
    }
    for (const node of hovered) {
      const tooltip = await this.#source.getTooltip?.(node);
      if (tooltip?.value !== this.#tooltips.get(node)) outdated.push(node);
    }
    if (outdated.length === 0) return;
    this.#changed.fire(outdated);
    clearTimeout(this.#recheck);
    if (!rechecks) return;
    this.#recheck = setTimeout(() => void this.#redraw({ rechecks: false }), RECHECK_MS);
  }

  /** Brings the drawn nodes below a parent up to date. False if they are no longer the same rows. */
  #compare(parent: Node | undefined, outdated: Node[], hovered: Node[]): boolean {
    const drawn = this.#children.get(parent ?? this);
    if (!drawn) return true;
    const current = this.#source
      .getChildren(parent)
      .map((node) => ({ node, item: this.#source.getTreeItem(node) }));
    const isSameRows =
      drawn.length === current.length &&
      drawn.every((node, at) => this.#items.get(node)?.id === current[at]?.item.id);
    if (!isSameRows) return false;
    drawn.forEach((node, at) => {
      overwrite(node, current[at]?.node ?? node);
      const looksTheSame = this.#items.get(node)?.look === JSON.stringify(current[at]?.item);
      if (!looksTheSame || !this.#compare(node, outdated, hovered)) outdated.push(node);
      else if (this.#tooltips.has(node)) hovered.push(node);
    });
    return true;
  }
}

function overwrite<Node extends object>(target: Node, source: Node): Node {
  for (const key of Object.keys(target)) if (!(key in source)) Reflect.deleteProperty(target, key);
  return Object.assign(target, source);
}
