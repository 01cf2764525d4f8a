import { monitorForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import type { DragLocationHistory } from '@atlaskit/pragmatic-drag-and-drop/types';
import { BOARD_LANES, type BoardLane } from '../../core/lanes/lane.ts';
import { hideHover } from '../controls/agent-hover.tsx';
import { cardsByKey } from '../state/board.ts';
import { carried, companyOf, dropInto, letGo, pickUp, target } from '../state/carrying.ts';

function laneUnder({ current }: DragLocationHistory): BoardLane | undefined {
  return BOARD_LANES.find((lane) => lane === current.dropTargets[0]?.data.lane);
}

/** One monitor follows every drag, since a live update may remove the dragged element itself. */
export function followDrags(): () => void {
  return monitorForElements({
    onGenerateDragPreview({ source }) {
      const card = cardsByKey.value.get(String(source.data.key));
      hideHover();
      if (card) pickUp(companyOf(card));
    },
    onDropTargetChange: ({ location }) => (target.value = laneUnder(location)),
    onDrop({ location }) {
      const cards = carried.value;
      const lane = laneUnder(location);
      letGo();
      if (cards && lane) void dropInto(lane, cards);
    },
  });
}
