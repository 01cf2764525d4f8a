const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Notifications, prompts and labels turn `[a](command:b)` into a link and `$(a)` into an icon.
 * Workspace text goes through here so that it stays text.
 */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
}

/** One line of workspace text for Markdown, in which nothing becomes a link, an icon or markup. */
export function inMarkdown(text: string): string {
  return plain(text)
    .replace(/\s+/g, ' ')
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
