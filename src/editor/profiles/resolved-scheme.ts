/**
 * The scheme of resolved profiles. It must not contain "file", as "profile" does: a remote editor
 * rewrites that to "vscode-remote" wherever a `when` clause compares it with `resourceScheme`.
 */
export const RESOLVED_SCHEME = 'kitty-board-resolved';
