import type { Role } from '../lanes/lane.ts';
import { splitAgent } from '../missions/assignment.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import type { ProjectSettings } from '../projects/settings.ts';
import { implementerOf } from '../status-log/implementer.ts';

/** The agents that a project knows, the most fitting first, each with what speaks for or against it. */
export function agentNotes(
  { tools, preferredTools }: ProjectSettings,
  job?: { readonly workPackage: WorkPackage; readonly role: Role },
): Map<string, string> {
  const notes = new Map<string, string>();
  const note = (agent: unknown, text: string): void => {
    const { tool } = splitAgent(agent);
    if (tool && !notes.has(tool)) notes.set(tool, text);
  };
  const holder = job && holderOf(job.workPackage);
  const author = job && implementerOf(job.workPackage.moves);
  note(holder, 'holds it, and resumes');
  if (job?.role === 'implementer') {
    note(author, 'worked on it before');
    note(job.workPackage.file?.authored.agent, 'as planned');
  }
  if (job) note(preferredTools[job.role], `preferred ${job.role}`);
  for (const tool of tools) note(tool, 'set up in this project');
  if (job?.role === 'reviewer' && !holder) {
    notes.delete(splitAgent(author).tool ?? '');
    note(author, 'would review its own work');
  }
  return notes;
}
