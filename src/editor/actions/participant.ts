import type { Action, ActionId } from '../../core/actions/action-table.ts';
import type { ActionRequest, ActionResult } from '../../core/actions/request.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';

export type Request = ActionRequest & { readonly action: ActionId };

/** What the caller knows already, and so need not be asked. */
export interface Preset extends Partial<
  Omit<ActionRequest, 'project' | 'mission' | 'workPackage' | 'action'>
> {
  readonly asksForAgent?: boolean;
}

/** Lets a feature take part in an action, wherever the action was started. */
export interface Participant {
  /** Called once for a batch, after the lane and agent are chosen. Undefined cancels. */
  choose?(
    action: Action,
    workPackages: readonly WorkPackage[],
    chosen: Preset,
  ): Promise<Preset | undefined>;
  /** Called for each request, before text is asked for. Undefined cancels. */
  prepare?(
    request: Request,
    workPackage: WorkPackage,
    batchSize: number,
  ): Promise<Request | undefined>;
  finished?(request: Request, result: ActionResult, batchSize: number): void;
}
