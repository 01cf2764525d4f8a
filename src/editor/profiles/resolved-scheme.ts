/** Of the addresses of resolved profiles. The manifest needs it too, and cannot load `vscode`. */
export const RESOLVED_SCHEME = 'kitty-board-profile';
