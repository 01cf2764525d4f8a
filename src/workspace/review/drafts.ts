import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { Emitter } from '../../core/events.ts';
import { keyOf, type WorkPackageRef } from '../../core/missions/refs.ts';
import { draftSchema, EMPTY_DRAFT, type Draft } from '../../core/review/draft.ts';
import { parseJsonObject } from '../../core/text/json.ts';
import { describeFailure, isMissing } from '../files/errors.ts';

/** Drafts, a file for each work package. Each use reads the file, which other windows may share. */
export class Drafts {
  readonly #folder: string;
  /** Drafts that could not be written. The next change tries again. */
  readonly #unsaved = new Map<string, Draft>();
  readonly #changed = new Emitter<WorkPackageRef>();
  readonly #failed = new Emitter<string>();

  readonly onDidChange = this.#changed.subscribe;
  /** Fires with a message when a draft starts to be kept in memory only. */
  readonly onDidFail = this.#failed.subscribe;

  constructor(folder: string) {
    this.#folder = folder;
  }

  pathOf({ project, mission, workPackage }: WorkPackageRef): string {
    const name = JSON.stringify([project, mission, workPackage]);
    return join(
      this.#folder,
      `${createHash('sha256').update(name).digest('hex').slice(0, 32)}.json`,
    );
  }

  get(ref: WorkPackageRef): Draft {
    return this.#unsaved.get(keyOf(ref)) ?? read(this.pathOf(ref)) ?? EMPTY_DRAFT;
  }

  update(ref: WorkPackageRef, change: (draft: Draft) => Partial<Draft>): void {
    const { project, mission, workPackage } = ref;
    const path = this.pathOf(ref);
    const before = this.get(ref);
    const draft = { ...before, project, mission, workPackage, ...change(before) };
    try {
      if (!read(path)) {
        throw new Error(
          `${path} is damaged or from a newer Kitty Board, and was left as it is. Update Kitty Board, or move the file away.`,
        );
      }
      writeFileSync(path, `${JSON.stringify(draft, null, 2)}\n`, { fsyncWait: false, timeout: 0 });
      this.#unsaved.delete(keyOf(ref));
    } catch (error) {
      if (!this.#unsaved.has(keyOf(ref))) {
        this.#failed.fire(
          `Your notes on ${workPackage} last only until this window closes. ${describeFailure(error)}`,
        );
      }
      this.#unsaved.set(keyOf(ref), draft);
    }
    this.#changed.fire(ref);
  }
}

/** Undefined for a file that is there but not understood. */
function read(path: string): Draft | undefined {
  try {
    const { data } = parseJsonObject(new TextDecoder().decode(readFileSync(path)));
    return draftSchema.safeParse(data).data;
  } catch (error) {
    return isMissing(error) ? EMPTY_DRAFT : undefined;
  }
}
