import type { VNode } from 'preact';
import { metricsOf, type Durations, type FirstPass } from '../../core/board/metrics.ts';
import { counted, duration } from '../../core/text/wording.ts';
import { now, shownCards } from '../state/board.ts';

export function Figures(): VNode {
  const { timeToApproval, waitForReview, firstPass } = metricsOf(shownCards.value, now.value);
  return (
    <div class="figures">
      <Median
        title="Time to approval"
        meaning="From the first claim to the first approval"
        of={timeToApproval}
        noun="work package"
      />
      <Median
        title="Waiting for review"
        meaning="From each submission until a reviewer takes it"
        of={waitForReview}
        noun="submission"
      />
      <div class="figure" title="Reviewed work that was never sent back, by who implemented it">
        <h2>Approved on first pass</h2>
        {firstPass.length > 0 ? (
          <ul class="rates" tabIndex={0} aria-label="By agent">
            {firstPass.map((rate) => (
              <Rate key={rate.agent} {...rate} />
            ))}
          </ul>
        ) : (
          <p class="muted">No verdict yet</p>
        )}
      </div>
    </div>
  );
}

function Median(props: { title: string; meaning: string; of?: Durations; noun: string }): VNode {
  const { title, meaning, of, noun } = props;
  return (
    <div class="figure" title={meaning}>
      <h2>{title}</h2>
      {of && (
        <p>
          <strong class="big">{duration(of.median)}</strong> median
        </p>
      )}
      <p class="muted">
        {of ? `${counted(of.count, noun)}, longest ${duration(of.longest)}` : 'None yet'}
      </p>
    </div>
  );
}

function Rate({ agent, reviewed, passed }: FirstPass): VNode {
  const percent = `${Math.round((100 * passed) / reviewed)}%`;
  return (
    <li>
      <span class="clipped" title={agent}>
        {agent}
      </span>
      <span class="rate-bar" style={{ '--share': percent }} />
      <strong>{percent}</strong>
      <span class="muted">
        {passed}/{reviewed}
      </span>
    </li>
  );
}
