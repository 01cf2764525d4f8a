import type { VNode } from 'preact';
import { laneColorId, laneState } from '../../core/lanes/lane-states.ts';
import type { Lane } from '../../core/lanes/lane.ts';

export function Icon({ name }: { name: string }): VNode {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

/** Sets `--lane` to the lane's theme colour. */
export function laneStyle(lane: Lane): { '--lane': string } {
  return { '--lane': `var(--vscode-${laneColorId(lane).replace('.', '-')})` };
}

export function LaneIcon({ lane }: { lane: Lane }): VNode {
  return (
    <span
      class={`lane-icon codicon codicon-${laneState(lane).icon}`}
      style={laneStyle(lane)}
      aria-hidden="true"
    />
  );
}

export function IconButton(props: { icon: string; label: string; onClick: () => unknown }): VNode {
  const { icon, label, onClick } = props;
  return (
    <button class="tool" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
