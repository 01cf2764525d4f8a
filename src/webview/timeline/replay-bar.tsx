import { computed, useSignal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { describeMoment, momentsOf } from '../../core/board/replay.ts';
import { fullTime } from '../controls/dates.ts';
import { IconButton } from '../controls/icon.tsx';
import { liveCards, moment, view } from '../state/board.ts';

const WHOLE_REPLAY_MS = 20_000;

const moments = computed(() => momentsOf(liveCards.value));

/** The slider has a notch for each move, however long the board stood still between them. */
const notch = computed(() => moments.value.findLastIndex((at) => at <= (moment.value ?? Infinity)));

export function ReplayBar(): VNode | null {
  const isPlaying = useSignal(false);
  useSignalEffect(() => {
    if (!isPlaying.value) return undefined;
    const next = moments.value[notch.value + 1];
    const pause = Math.min(600, Math.max(60, WHOLE_REPLAY_MS / moments.value.length));
    const step = (): unknown => (next ? (moment.value = next) : (isPlaying.value = false));
    const timer = setTimeout(step, next ? pause : 0);
    return () => clearTimeout(timer);
  });

  const at = moment.value;
  const last = moments.value.length - 1;
  if (last < 0 || (at === undefined && view.value !== 'timeline')) return null;
  const playOrPause = (): void => {
    if (!isPlaying.value && notch.value === last) moment.value = moments.value[0];
    isPlaying.value = !isPlaying.value;
  };
  const when = at === undefined ? 'Now' : fullTime(at);
  const what = at === undefined ? 'Drag to replay the past' : describeMoment(liveCards.value, at);
  return (
    <div class="replay" data-past={at !== undefined || undefined}>
      <IconButton
        icon={isPlaying.value ? 'debug-pause' : 'play'}
        label={isPlaying.value ? 'Pause' : 'Play'}
        onClick={playOrPause}
      />
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={`${when}. ${what}`}
        min={0}
        max={last}
        value={notch.value}
        onInput={({ currentTarget }) => (moment.value = moments.value[currentTarget.valueAsNumber])}
      />
      <p class="clipped" title={what}>
        <strong>{when}</strong> <span class="muted">{what}</span>
      </p>
      <button class="button" disabled={at === undefined} onClick={() => (moment.value = undefined)}>
        Back to Now
      </button>
    </div>
  );
}
