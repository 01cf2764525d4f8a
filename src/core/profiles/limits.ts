/** The limits that apply to profiles alone. docs/profiles.md states them. */
export const PROFILE_LIMITS = {
  /** With `folderLevels`, this also ends a walk that symbolic links send round in circles. */
  folderEntries: 2000,
  folderLevels: 16,
  ancestors: 32,
  problemsPerFile: 50,
  /** Each "Did you mean" compares against every id. */
  spellingHints: 10,
  hintedLength: 80,
  /** How many entries are looked at to learn the language of owned folders. */
  sampledEntries: 200,
  newIdLength: 64,
  /** Longer lines get no help in the text editor. */
  lineLength: 10_000,
} as const;
