import { createBirpc } from 'birpc';
import type { Card } from '../../core/board/card.ts';
import type { Call, HostFunctions, PageFunctions } from '../../core/board/protocol.ts';
import { applyPatch, details, documents } from './board.ts';
import { editor } from './editor-api.ts';

export const host = createBirpc<HostFunctions, PageFunctions>(
  {
    update: applyPatch,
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

/** A card as the person sees it, so that the host can tell if it has moved meanwhile. */
export function seen({ ref, lane, seenEventId }: Card): Call<'act'>['card'] {
  return { ref, lane, seenEventId };
}
