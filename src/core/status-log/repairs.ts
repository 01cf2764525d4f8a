import type { Repair } from '../problem.ts';
import { CONFLICT_MARKER } from './log-parser.ts';

export type LogRepair = Exclude<Repair, 'rebuildSnapshot'>;

/** Each takes and returns a log's bytes as Latin-1 text, so that no other byte changes. */
export const LOG_REPAIRS: Readonly<Record<LogRepair, (log: string) => string>> = {
  dropByteOrderMark: (log) => log.replace(/^\u00ef\u00bb\u00bf/gm, ''),

  setTornLineAside(log) {
    const rows = log.trimEnd();
    return rows.slice(0, Math.max(rows.lastIndexOf('\n'), rows.lastIndexOf('\r')) + 1);
  },

  joinConflict(log) {
    // A row on both sides is kept once, since a repeated annotation would apply twice.
    let inConflict: Set<string> | undefined;
    const kept = log.split(/(?<=\n)/).filter((line) => {
      if (!CONFLICT_MARKER.test(line)) {
        return !inConflict?.has(line.trim()) && (inConflict?.add(line.trim()) ?? true);
      }
      if (line.startsWith('<')) inConflict = new Set();
      if (line.startsWith('>')) inConflict = undefined;
      return false;
    });
    return kept.join('');
  },
};
