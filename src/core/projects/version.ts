import { FOLD_3, FOLD_4, type Fold } from '../status-log/folds.ts';

/** The release of Spec Kitty that a project records, and what follows from it. */
export interface Release {
  /** As written in metadata.yaml. Null when none is, which is read as 3.2.6. */
  readonly version: string | null;
  readonly line: 'older' | '3.2' | '4.0' | 'newer';
  readonly schemaVersion: number | null;
  readonly isFourOrLater: boolean;
  /** Whether its status.json is the one that we build. */
  readonly isOurFormat: boolean;
  readonly fold: Fold;
}

export function releaseOf(version: string | null, schemaVersion: number | null = null): Release {
  // Only the three numbers count, so a release candidate is its release.
  const match = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/i.exec(version?.trim() ?? '');
  const [major = 3, minor = 2, patch = 6] = match?.slice(1).map((part) => Number(part ?? 0)) ?? [];
  const isFourOrLater = major >= 4;
  const earlyLine = (major - 3 || minor - 2 || patch - 6) < 0 ? 'older' : '3.2';
  const lateLine = major === 4 && minor === 0 ? '4.0' : 'newer';
  const line = isFourOrLater ? lateLine : earlyLine;
  return {
    version: match ? version : null,
    line,
    schemaVersion,
    isFourOrLater,
    isOurFormat: line === '3.2' || line === '4.0',
    fold: isFourOrLater ? FOLD_4 : FOLD_3,
  };
}
