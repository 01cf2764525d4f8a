import type { VNode } from 'preact';
import type { Advice } from '../../core/board/frame.ts';
import type { MissionRef } from '../../core/missions/refs.ts';
import { placeOf } from '../../core/problem.ts';
import { Icon } from '../controls/icon.tsx';
import { host } from '../state/host.ts';

const KIND_ICONS: Record<Advice['kind'], string> = {
  step: 'circle-large-filled',
  decision_required: 'question',
  blocked: 'error',
  terminal: 'pass-filled',
};

/** It keeps its height while the first answer is awaited, so that the lanes do not jump. */
export function StepStrip({ mission, advice }: { mission: MissionRef; advice?: Advice }): VNode {
  if (!advice) return <div class="step-strip" />;
  const { kind, step, steps, reason, guardFailures } = advice;
  return (
    <div class="step-strip" data-kind={kind}>
      <ol class="steps" aria-label="Mission steps">
        {steps.map(({ id, title, isComplete }) => {
          const icon = isComplete ? 'check' : 'circle-small';
          return (
            <li key={id} title={title} aria-current={id === step ? 'step' : undefined}>
              <Icon name={id === step ? KIND_ICONS[kind] : icon} />
              <span class="step-title">{title}</span>
              {isComplete && <span class="unseen">, complete</span>}
            </li>
          );
        })}
      </ol>
      <button
        class="link reason clipped"
        title={reason}
        onClick={() => void host.runCommand({ name: 'whatNext', ref: mission })}
      >
        {reason}
      </button>
      {guardFailures.length > 0 && (
        <>
          <button class="chip" data-tone="warning" popovertarget="guard-failures">
            <Icon name="warning" />
            {guardFailures.length} to resolve
            <Icon name="chevron-down" />
          </button>
          <ul id="guard-failures" class="guard-failures" popover="auto">
            {guardFailures.map((failure) => (
              <li>
                <button
                  popovertarget="guard-failures"
                  onClick={() =>
                    void host.openFile({ ref: mission, paths: [failure.path], line: failure.line })
                  }
                >
                  {failure.message} <span class="muted">{placeOf(failure).split('/').at(-1)}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
