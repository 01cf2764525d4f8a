import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Prose } from '../../core/board/details.ts';
import { renderProse } from '../../core/board/markdown.ts';
import type { MissionRef } from '../../core/missions/refs.ts';
import { host } from '../state/host.ts';

export function ProseView({ prose, mission }: { prose: Prose; mission: MissionRef }): VNode {
  const html = useMemo(() => renderProse(prose), [prose.path, prose.markdown]);
  const followLink = (event: Event): void => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link?.dataset.path) return;
    event.preventDefault();
    event.stopPropagation();
    void host.openFile({ ref: mission, paths: [link.dataset.path] });
  };
  return <div class="prose" onClick={followLink} dangerouslySetInnerHTML={{ __html: html }} />;
}
