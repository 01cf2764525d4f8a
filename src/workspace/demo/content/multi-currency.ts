import type { MissionStory } from '../story.ts';
import { DOCUMENTS } from './multi-currency-documents.ts';
import { OPEN } from './multi-currency-open.ts';
import { REVIEWED } from './multi-currency-reviewed.ts';

export const MULTI_CURRENCY: MissionStory = {
  id: '01MBGQ7HX3R6A9K2FN4V8DJ5ZE',
  slug: 'multi-currency-01MBGQ7H',
  title: 'Multi-currency trips',
  purpose: 'Pay in any currency, and settle up in one',
  coordinated: true,
  plannedMinutesAgo: 1700,
  documents: DOCUMENTS,
  workPackages: [...REVIEWED, ...OPEN],
};
