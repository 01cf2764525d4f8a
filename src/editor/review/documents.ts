import * as vscode from 'vscode';
import * as z from 'zod';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import { kindOf, type ChangeKind, type FileChange } from '../../core/review/changes.ts';
import { parseJsonObject } from '../../core/text/json.ts';
import { Contents } from '../../workspace/review/contents.ts';
import { requireTrust } from '../terminals/terminals.ts';
import { REVIEW_SCHEME } from './manifest.ts';

// A document's address says all about it, so that an editor restored after a reload still opens.
const addressSchema = z.object({
  ref: z.object({ project: z.string(), mission: z.string(), workPackage: z.string() }),
  side: z.enum(['before', 'after']),
  /** False for a part of a file that a later part changes again. */
  isLatest: z.boolean(),
  version: z.object({
    path: z.string(),
    id: z.string().regex(/^[\w.-]+$/),
    mode: z.string().optional(),
    onDisk: z.string().optional(),
  }),
});

export type Address = z.output<typeof addressSchema>;

export function addressOf({ scheme, query }: vscode.Uri): Address | undefined {
  if (scheme !== REVIEW_SCHEME) return undefined;
  return addressSchema.safeParse(parseJsonObject(query).data).data;
}

export function documentUri(
  ref: WorkPackageRef,
  file: FileChange,
  side: Address['side'],
): vscode.Uri | undefined {
  const version = file[side];
  if (!version) return undefined;
  const address: Address = { ref, side, isLatest: file.part === file.parts, version };
  const query = JSON.stringify(addressSchema.parse(address));
  return vscode.Uri.from({ scheme: REVIEW_SCHEME, path: `/${version.path}`, query });
}

/** Gives a row its file's icon and the letter of its change. */
export function rowUri(file: FileChange): vscode.Uri {
  return vscode.Uri.from({ scheme: REVIEW_SCHEME, path: `/${file.path}`, fragment: kindOf(file) });
}

const COLORS = new Map<string, string>([
  ['Added', 'gitDecoration.addedResourceForeground'],
  ['Deleted', 'gitDecoration.deletedResourceForeground'],
  ['Renamed', 'gitDecoration.renamedResourceForeground'],
  ['Modified', 'gitDecoration.modifiedResourceForeground'],
] satisfies [ChangeKind, string][]);

/** The read-only versions of files that a review compares. */
export class ReviewDocuments implements vscode.Disposable {
  readonly #contents = new Contents();
  readonly #registrations = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(REVIEW_SCHEME, {
      provideTextDocumentContent: (uri) => {
        requireTrust();
        const address = addressOf(uri);
        return address && this.#contents.text(address.ref.project, address.version);
      },
    }),
    vscode.window.registerFileDecorationProvider({
      provideFileDecoration({ scheme, fragment }) {
        const color = scheme === REVIEW_SCHEME ? COLORS.get(fragment) : undefined;
        return color
          ? new vscode.FileDecoration(fragment[0], fragment, new vscode.ThemeColor(color))
          : undefined;
      },
    }),
  );

  async showAll(title: string, ref: WorkPackageRef, files: readonly FileChange[]): Promise<void> {
    const versions = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    this.#contents.prepare(ref.project, versions);
    const resources = files.map((file) => {
      const [before, after] = [documentUri(ref, file, 'before'), documentUri(ref, file, 'after')];
      return [after ?? before, before, after];
    });
    await vscode.commands.executeCommand('vscode.changes', title, resources);
    // As a preview, it would be replaced by the first file that is opened from the view.
    await vscode.commands.executeCommand('workbench.action.keepEditor');
  }

  /** Shows one file, at a line counted from 1. */
  async showOne(ref: WorkPackageRef, file: FileChange, line?: number): Promise<void> {
    const [before, after] = [documentUri(ref, file, 'before'), documentUri(ref, file, 'after')];
    const options = { selection: line && new vscode.Range(line - 1, 0, line - 1, 0) };
    const title = `${file.path.split('/').at(-1)} (${kindOf(file)} in ${ref.workPackage})`;
    await (before && after
      ? vscode.commands.executeCommand('vscode.diff', before, after, title, options)
      : vscode.commands.executeCommand('vscode.open', after ?? before, options, title));
  }

  dispose(): void {
    this.#registrations.dispose();
  }
}
