import type { VNode } from 'preact';
import { namesIn, NO_FILTER, type Filter, type Grouping } from '../../core/board/filters.ts';
import { momentsOf } from '../../core/board/replay.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import {
  filter,
  grouping,
  isEveryMission,
  liveCards,
  moment,
  shownCards,
  view,
} from '../state/board.ts';
import type { View } from '../state/editor-api.ts';

const VIEWS: readonly { id: View; label: string; icon: string }[] = [
  { id: 'board', label: 'Board', icon: 'project' },
  { id: 'graph', label: 'Graph', icon: 'type-hierarchy' },
  { id: 'timeline', label: 'Timeline', icon: 'graph-left' },
];

const GROUPINGS: readonly (readonly [Grouping, string])[] = [
  ['none', 'No grouping'],
  ['agent', 'By agent'],
  ['executionLane', 'By execution lane'],
  ['mission', 'By mission'],
];

function narrow(change: Partial<Filter>): void {
  filter.value = { ...filter.value, ...change };
}

export function Toolbar(): VNode {
  const { text, agent, profile, isReadyOnly } = filter.value;
  const isFiltered = !!(text || agent || profile || isReadyOnly);
  const options = (field: 'agent' | 'profile'): (readonly [string, string])[] => {
    // The chosen name stays on offer even when no card has it any longer.
    const names = new Set([...namesIn(liveCards.value, field), filter.value[field]]);
    names.delete('');
    return [['', `All ${field}s`], ...[...names].map((name) => [name, name] as const)];
  };
  return (
    <div class="toolbar">
      <div class="views" role="group" aria-label="View">
        {VIEWS.map(({ id, label, icon }) => (
          <button
            key={id}
            data-view={id}
            aria-pressed={view.value === id}
            title={label}
            onClick={() => (view.value = id)}
          >
            <Icon name={icon} />
            {label}
          </button>
        ))}
      </div>
      <div class="filters" role="search">
        <input
          type="text"
          aria-label="Filter"
          placeholder="Filter"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => narrow({ text: currentTarget.value })}
        />
        <Select
          label="Agent"
          value={agent}
          options={options('agent')}
          choose={(name) => narrow({ agent: name })}
        />
        <Select
          label="Profile"
          value={profile}
          options={options('profile')}
          choose={(name) => narrow({ profile: name })}
        />
        <button
          class="tool"
          aria-pressed={isReadyOnly}
          title="Only work that can be claimed now"
          onClick={() => narrow({ isReadyOnly: !isReadyOnly })}
        >
          <Icon name="debug-start" />
          Ready
        </button>
        <span class="muted" role="status">
          {isFiltered && `${shownCards.value.length} of ${liveCards.value.length}`}
        </span>
        {isFiltered && (
          <IconButton icon="clear-all" label="Clear filters" onClick={() => narrow(NO_FILTER)} />
        )}
      </div>
      {view.value === 'board' && (
        <Select
          label="Group"
          value={grouping.value}
          options={GROUPINGS.filter(([id]) => id !== 'mission' || isEveryMission.value)}
          choose={(id) => (grouping.value = id)}
        />
      )}
      <ReplayToggle />
    </div>
  );
}

function ReplayToggle(): VNode {
  const isOn = moment.value !== undefined;
  return (
    <button
      class="tool"
      aria-label="Replay"
      aria-pressed={isOn}
      title="Replay the board at a past moment"
      disabled={liveCards.value.every(({ stays }) => stays.length === 0)}
      onClick={() => (moment.value = isOn ? undefined : momentsOf(liveCards.value).at(-1))}
    >
      <Icon name="history" />
      <span class="optional">Replay</span>
    </button>
  );
}

function Select<Value extends string>(props: {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  choose: (value: Value) => unknown;
}): VNode {
  const { label, value, options, choose } = props;
  return (
    <span class="select">
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => choose(options[currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([id, text]) => (
          <option key={id} value={id}>
            {text}
          </option>
        ))}
      </select>
      <Icon name="chevron-down" />
    </span>
  );
}
