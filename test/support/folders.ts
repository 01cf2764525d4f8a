import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

let parent;

/** A new empty folder, removed when the process ends. */
export function temporaryFolder() {
  if (!parent) {
    parent = realpathSync.native(mkdtempSync(join(tmpdir(), 'kitty-board-')));
    process.once('exit', () => rmSync(parent, { recursive: true, force: true, maxRetries: 3 }));
  }
  return mkdtempSync(join(parent, 'case-'));
}

/** Writes a map of relative paths to text, bytes or `{ base64 }`, and returns the root. */
export function writeFiles(files, root = temporaryFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      content.base64 ? Buffer.from(content.base64, 'base64') : content,
    );
  }
  return root;
}

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}
