import { useEffect, useRef, useState } from 'preact/hooks';
import { saved } from '../state/editor-api.ts';
import { cursor } from '../state/selection.ts';

/**
 * The keys of the items to draw now. New items come a batch at a time, from the top, so that a
 * keystroke never waits for hundreds that are out of sight.
 */
export function useGradually(
  items: readonly { readonly key: string }[],
  batch: number,
  scrollers: readonly string[],
): ReadonlySet<string> {
  const drawn = useRef<ReadonlySet<string>>(undefined);
  const [, redraw] = useState(0);
  // A scroll position can only be restored once everything above it is there.
  const isRestoring = !drawn.current && scrollers.some((name) => saved().scroll?.[name]?.[1]);
  let room = isRestoring ? Infinity : batch;
  const keys = new Set(
    items
      .map(({ key }) => key)
      .filter((key) => drawn.current?.has(key) || key === cursor.peek() || room-- > 0),
  );
  drawn.current = keys;
  useEffect(() => {
    if (keys.size < items.length) redraw((round) => round + 1);
  });
  return keys;
}
