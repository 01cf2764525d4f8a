import { isFilled } from '../text/values.ts';
import type { Guard, ReviewResult } from './lane.ts';

const needs =
  (what: string, holds: (...context: Parameters<Guard>) => boolean): Guard =>
  (context) =>
    holds(context) ? undefined : what;

const isComplete = (review: ReviewResult | null | undefined): review is ReviewResult =>
  review != null && [review.reviewer, review.verdict, review.reference].every(isFilled);

export const open: Guard = () => undefined;

export const actorNamed = needs('an actor', ({ actor }) => isFilled(actor));

export const workspaceNamed = needs('a workspace', ({ workspace }) => isFilled(workspace));

export const reasonGiven = needs('a reason', ({ reason }) => isFilled(reason));

export const feedbackLinked = needs('review feedback', ({ reviewRef }) => isFilled(reviewRef));

export const workComplete = needs(
  'finished subtasks and an implementation',
  (context) => context.subtasksComplete === true && context.implementationEvidence === true,
);

export const approvalShown = needs(
  'evidence of an approval',
  ({ evidence }) => isComplete(evidence?.review) && evidence.review.verdict === 'approved',
);

export const verdictGiven: Guard = ({ reviewResult: result, reviewRef, evidence }) => {
  if (!isComplete(result)) return 'a review verdict';
  const { reviewer, verdict, reference } = evidence?.review ?? result;
  const agrees =
    (reviewRef ?? result.reference) === result.reference &&
    reviewer === result.reviewer &&
    verdict === result.verdict &&
    reference === result.reference;
  return agrees ? undefined : 'a verdict that agrees with its reference and evidence';
};

export const verdictApproves: Guard = (context) =>
  verdictGiven(context) ??
  (context.reviewResult?.verdict === 'approved' ? undefined : 'an approving verdict');
