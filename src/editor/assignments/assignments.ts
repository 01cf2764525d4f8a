import type * as vscode from 'vscode';
import { describeAssignment, type Details } from '../../core/missions/assignment-details.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { describeProfile, profileSections } from '../../core/profiles/profile-details.ts';
import { workloadOf } from '../../core/profiles/workload.ts';
import type { Needs } from '../services.ts';
import { detailsMarkdown } from './details-markdown.ts';

/** The one source of what a hover says about a work package or a profile, in trees, files and on the board. */
export class Assignments {
  readonly #services: Needs<'store' | 'profiles' | 'marks'>;

  constructor(services: Needs<'store' | 'profiles' | 'marks'>) {
    this.#services = services;
  }

  /** `profileId` is the profile to describe, when it is not the work package's own. */
  async details(workPackage: WorkPackage, profileId?: string): Promise<Details> {
    const { store, profiles, marks } = this.#services;
    const { project } = workPackage.ref;
    const catalog = await profiles.catalog(project);
    const { heading, sections } = describeAssignment(workPackage, Date.now());
    const lines = marks.of(workPackage).map(({ detail }) => detail);
    return {
      heading,
      sections: [
        ...(lines.length > 0 ? sections.toSpliced(1, 0, { lines }) : sections),
        ...profileSections(workPackage, catalog, workloadOf(store.project(project)), profileId),
      ],
    };
  }

  async hover(workPackage: WorkPackage, profileId?: string): Promise<vscode.MarkdownString> {
    return detailsMarkdown(await this.details(workPackage, profileId));
  }

  async profileHover(project: string, id: string): Promise<vscode.MarkdownString> {
    const { store, profiles } = this.#services;
    const catalog = await profiles.catalog(project);
    return detailsMarkdown(describeProfile(catalog, id, workloadOf(store.project(project))));
  }
}
