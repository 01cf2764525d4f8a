const KB = 1024;
const MB = 1024 * KB;

/** Input past these is refused with a problem. Each is far above anything seen in real projects. */
export const LIMITS = {
  fileBytes: 4 * MB,
  logBytes: 64 * MB,
  logLineLength: MB,
  badRowsPerLog: 1000,
  yamlLength: 256 * KB,
  yamlDepth: 50,
  yamlAliases: 32,
} as const;

export function sizeText(bytes: number): string {
  return bytes < MB ? `${bytes / KB} KB` : `${bytes / MB} MB`;
}
