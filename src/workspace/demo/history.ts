import type { FileSet } from './story.ts';

export interface Commit {
  /** fast-import's name for the commit, until `write` replaces it with the object id. */
  id: string;
  /** The whole tree. */
  readonly files: FileSet;
}

export interface Change {
  time: number;
  author: string;
  message: string;
  files?: FileSet;
  merge?: Commit;
}

/** Makes many backdated commits with one `git fast-import`, which touches no working file. */
export class History {
  readonly #fastImport: (commands: string) => Promise<string>;
  readonly #tips = new Map<string, Commit>();
  readonly #unwritten: Commit[] = [];
  readonly #commands: string[] = [];

  constructor(fastImport: (commands: string) => Promise<string>) {
    this.#fastImport = fastImport;
  }

  tip(branch: string): Commit | undefined {
    return this.#tips.get(branch);
  }

  /** Starts a branch at a commit. */
  branch(name: string, from: Commit): void {
    this.#tips.set(name, from);
    this.#commands.push(`reset refs/heads/${name}`, `from ${from.id}`);
  }

  /** A merge takes the other side's files wherever both have one. */
  commit(branch: string, { time, author, message, files, merge }: Change): Commit {
    const parent = this.tip(branch);
    const changed = { ...merge?.files, ...files };
    const id = `:${this.#unwritten.length + 1}`;
    const commit = { id, files: { ...parent?.files, ...changed } };
    this.#commands.push(
      `commit refs/heads/${branch}`,
      `mark ${id}`,
      `committer ${author} <${author}@example.com> ${Math.floor(time / 1000)} +0000`,
      data(message),
      ...(parent ? [`from ${parent.id}`] : []),
      ...(merge ? [`merge ${merge.id}`] : []),
      ...Object.entries(changed).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`),
    );
    this.#unwritten.push(commit);
    this.#tips.set(branch, commit);
    return commit;
  }

  /** Stores the commits made so far, and gives each its object id. */
  async write(): Promise<void> {
    const commits = this.#unwritten.splice(0);
    const commands = [...this.#commands.splice(0), ...commits.map(({ id }) => `get-mark ${id}`)];
    const ids = (await this.#fastImport(`${commands.join('\n')}\n`)).split('\n');
    commits.forEach((commit, index) => (commit.id = ids[index] ?? commit.id));
  }
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}`;
}
