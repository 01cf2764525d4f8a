import { computed } from '@preact/signals';
import { createBirpc } from 'birpc';
import type { Card } from '../../core/board/card.ts';
import type { Call, HostFunctions, PageFunctions } from '../../core/board/protocol.ts';
import { applyPatch, cardsByKey, details, documents } from './board.ts';
import { editor } from './editor-api.ts';
import { goTo, inspected } from './selection.ts';

export const host = createBirpc<HostFunctions, PageFunctions>(
  {
    update: applyPatch,
    reveal: (key) => {
      const card = cardsByKey.value.get(key);
      if (card) goTo(card);
    },
    showDetails: (sent) => (details.value = sent),
    showDocuments: (sent) => (documents.value = sent),
  },
  {
    post: (message) => editor.postMessage(message),
    on: (receive) => addEventListener('message', ({ data }) => receive(data)),
    // An answer may wait for a person to fill in a prompt.
    timeout: -1,
  },
);

const openKey = computed(() => inspected.value?.key);

/** Asks for cards, and from then on for the details of whichever card is open. */
export async function connect(): Promise<void> {
  await host.ready({});
  openKey.subscribe(() => void host.inspect({ ref: inspected.peek()?.ref }));
}

/** A card as the person sees it, so that the host can tell if it has moved meanwhile. */
export function seen({ ref, lane, seenEventId }: Card): Call<'act'>['card'] {
  return { ref, lane, seenEventId };
}
