import { isUtf8 } from 'node:buffer';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeFile as replaceFile } from 'atomically';
import { applyEdit, assignmentEdit } from '../../core/profiles/assignment-edit.ts';
import type { ProfileCatalog } from '../../core/profiles/catalog.ts';
import { draftProfile, type DraftRequest } from '../../core/profiles/drafts.ts';
import { CHARTER_PACKS_ROOT } from '../../core/profiles/folders.ts';
import { METADATA_PATH, parseSettings } from '../../core/projects/settings.ts';
import { messageOf } from '../../core/text/values.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { errorCode } from '../files/errors.ts';
import { decodeFile, readText } from '../files/files.ts';
import { doctrineRoot } from './read-profiles.ts';

/** `path` is relative to the project's root. */
export type Written =
  | { readonly ok: true; readonly path: string }
  | { readonly ok: false; readonly reason: string };

export async function writeProfile(
  root: string,
  request: DraftRequest,
  catalog: ProfileCatalog,
): Promise<Written> {
  const files = new DiskFiles(root);
  const draft = draftProfile(request, catalog, `${cliRoot(files)}/agent_profiles`);
  if (!draft.ok) return draft;
  try {
    const path = files.pathForWriting(draft.path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, draft.text, { flag: 'wx' });
    return { ok: true, path: draft.path };
  } catch (error) {
    const isTaken = errorCode(error) === 'EEXIST' && files.exists(draft.path);
    return unwritten(
      draft.path,
      isTaken ? 'It exists already. Edit or rename it.' : messageOf(error),
    );
  }
}

export async function writeAssignment(root: string, path: string, id: string): Promise<Written> {
  const files = new DiskFiles(root);
  try {
    const target = files.pathForWriting(path);
    const bytes = files.bytes(path);
    if (!bytes) return unwritten(path, 'It does not exist.');
    if (!Buffer.isBuffer(bytes) || !isUtf8(bytes)) {
      return unwritten(path, decodeFile(bytes).faults[0]?.message ?? '');
    }
    // Unlike `decodeFile`, this keeps a byte order mark.
    const text = bytes.toString();
    const assignment = assignmentEdit(text, id);
    if (!assignment.ok) return unwritten(path, assignment.reason);
    const edited = applyEdit(text, assignment.edit);
    if (edited !== text) await replaceFile(target, edited);
    return { ok: true, path };
  } catch (error) {
    return unwritten(path, messageOf(error));
  }
}

/** Refuses a path that symbolic links lead out of the project. */
export function checkWritable(root: string, path: string): Written {
  try {
    new DiskFiles(root).pathForWriting(path);
    return { ok: true, path };
  } catch (error) {
    return { ok: false, reason: messageOf(error) };
  }
}

/** Spec Kitty 4.0 renamed the doctrine folder, and does not read the old one. */
function cliRoot(files: DiskFiles): string {
  const { release } = parseSettings(readText(files, METADATA_PATH), undefined);
  const isCharterPacks = release.isFourOrLater || files.isFolder(CHARTER_PACKS_ROOT);
  return isCharterPacks ? CHARTER_PACKS_ROOT : doctrineRoot(files);
}

function unwritten(path: string, why: string): Written {
  return { ok: false, reason: `${path} was not written. ${why}` };
}
