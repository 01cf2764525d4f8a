import type { VNode } from 'preact';
import type { MissionRef } from '../../core/missions/refs.ts';
import { documents } from '../state/board.ts';
import { host } from '../state/host.ts';

export function Documents({ mission }: { mission: MissionRef }): VNode | null {
  if (documents.value.length === 0) return null;
  return (
    <nav class="documents" aria-label="Documents">
      {documents.value.map(({ label, paths }) => (
        <button
          key={label}
          class="link"
          title={paths.length > 1 ? `Choose one of ${paths.length} files` : `Open ${paths[0]}`}
          onClick={() => void host.openFile({ ref: mission, paths: [...paths] })}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}
