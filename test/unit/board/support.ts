import { makeCard } from '../../../src/core/board/make-card.ts';
import { FOLDER, makeProject, MISSION, transition } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';

export const MINUTE = 60_000;
export const START = Date.parse('2026-10-01T09:00:00Z');

/** Rows from steps such as "claimed 5 codex": the lane, minutes after the start, and the actor. */
export function story(id, ...steps) {
  let from = 'genesis';
  return ['planned 0', ...steps]
    .map((step) => {
      const [to, minutes, actor = 'claude'] = step.split(' ');
      const at = new Date(START + minutes * MINUTE).toISOString();
      const row = transition(id, from, to, { at, actor });
      from = to;
      return row;
    })
    .join('');
}

/** A mission read from real files. `stories` maps ids to steps, and `needs` to dependencies. */
export async function missionOf({ lanes, stories, needs = {}, frontmatter = {}, files = {} }) {
  const log = Object.entries(stories ?? {}).map(([id, steps]) => story(id, ...steps));
  const { root } = makeProject({
    withGit: false,
    lanes: lanes ?? Object.fromEntries(Object.keys(stories).map((id) => [id, 'planned'])),
    frontmatter: {
      ...Object.fromEntries(
        Object.entries(needs).map(([id, ids]) => [id, `dependencies: [${String(ids)}]\n`]),
      ),
      ...frontmatter,
    },
    files: { ...(stories && { [`${FOLDER}/status.events.jsonl`]: log.join('') }), ...files },
  });
  return (await openStore(root)).mission({ project: root, mission: MISSION });
}

export function cardsIn(mission) {
  return [...mission.workPackages.values()].map((workPackage) =>
    makeCard(workPackage, mission, { marks: [], menu: '' }),
  );
}

export const cardsOf = async (options) => cardsIn(await missionOf(options));
export const idsOf = (cards) => cards.map(({ id }) => id).join(' ');
