// A mission with many work packages, with dependencies, agents and a believable history.
import { FOLDER, makeProject, transition, workPackageFile } from './projects.ts';

const ROAD = [
  'genesis',
  'planned',
  'claimed',
  'in_progress',
  'for_review',
  'in_review',
  'approved',
  'done',
];
const AGENTS = ['claude', 'codex', 'gemini', 'cursor', 'copilot'];
const HABITATS = [
  'marsh',
  'estuary',
  'upland heath',
  'old oak wood',
  'harbour',
  'reed bed',
  'quarry',
];
const MINUTE = 60_000;

const idOf = (number) => `WP${String(number).padStart(2, '0')}`;

/** Low numbers are finished, high ones are planned, and those between are in every other lane. */
export function makeLargeProject(size = 200) {
  const begun = Date.now() - (size * 6 + 200) * MINUTE;
  const files = {};
  const rows = [];
  for (let number = 1; number <= size; number++) {
    const id = idOf(number);
    const earlier = [number - 10 - (number % 3), number % 4 === 0 ? number - 17 : 0];
    const dependencies = earlier.filter((other) => other > 0).map(idOf);
    files[`${FOLDER}/tasks/${id}-survey.md`] = workPackageFile(
      id,
      `dependencies: [${dependencies.join(', ')}]\nsubtasks: [T${number}1, T${number}2]\n`,
    ).replace(`Survey ${id}`, `Survey the ${HABITATS[number % HABITATS.length]}, plot ${number}`);

    const reach = Math.max(1, Math.min(7, Math.round(10 - (number / size) * 12) - (number % 2)));
    const road = ROAD.slice(0, reach + 1);
    if (reach > 5 && number % 7 === 0) road.splice(6, 0, 'in_progress', 'for_review', 'in_review');
    if (reach === 3 && number % 5 < 2) road.push(number % 5 === 0 ? 'blocked' : 'canceled');
    road.slice(1).forEach((to, step) => {
      const minutes = step === 0 ? 0 : number * 6 + step * (8 + (number % 13));
      const at = new Date(begun + minutes * MINUTE).toISOString().replace('Z', '000+00:00');
      const isReviewer = to === 'in_review' || road[step] === 'in_review';
      const actor = AGENTS[(number + Number(isReviewer)) % AGENTS.length];
      rows.push(transition(id, road[step], to, { at, actor }));
    });
  }
  files[`${FOLDER}/status.events.jsonl`] = rows.join('');
  return makeProject({ files });
}
