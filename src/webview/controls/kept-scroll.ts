import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { save, saved } from '../state/editor-api.ts';

/** A ref for an element whose scroll position outlives it. */
export function useKeptScroll(name: string): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const position = saved().scroll?.[name];
    if (position) element.scrollTo(...position);
    element.onscrollend = () =>
      save({ scroll: { ...saved().scroll, [name]: [element.scrollLeft, element.scrollTop] } });
  }, [name]);
  return ref;
}
