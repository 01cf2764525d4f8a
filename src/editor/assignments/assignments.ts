import type * as vscode from 'vscode';
import {
  asSections,
  describeAssignment,
  type Details,
} from '../../core/missions/assignment-details.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { ProfileCatalog } from '../../core/profiles/catalog.ts';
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

  async details(workPackage: WorkPackage): Promise<Details> {
    const { catalog, workload } = await this.#profilesOf(workPackage.ref.project);
    const { heading, sections } = this.#assignment(workPackage);
    return { heading, sections: [...sections, ...profileSections(workPackage, catalog, workload)] };
  }

  async hover(workPackage: WorkPackage): Promise<vscode.MarkdownString> {
    return detailsMarkdown(await this.details(workPackage));
  }

  /** The profile comes first. The assignment of a work package that names it may follow. */
  async profileHover(
    project: string,
    id: string,
    namedBy?: WorkPackage,
  ): Promise<vscode.MarkdownString> {
    const { catalog, workload } = await this.#profilesOf(project);
    const { heading, sections } = describeProfile(catalog, id, workload);
    const assignment = namedBy ? asSections(this.#assignment(namedBy)) : [];
    return detailsMarkdown({ heading, sections: [...sections, ...assignment] });
  }

  #assignment(workPackage: WorkPackage): Details {
    const { heading, sections } = describeAssignment(workPackage, Date.now());
    const lines = this.#services.marks.of(workPackage).map(({ detail }) => detail);
    return { heading, sections: lines.length > 0 ? sections.toSpliced(1, 0, { lines }) : sections };
  }

  async #profilesOf(
    project: string,
  ): Promise<{ catalog: ProfileCatalog; workload: Map<string, number> }> {
    const { store, profiles } = this.#services;
    return {
      catalog: await profiles.catalog(project),
      workload: workloadOf(store.project(project)),
    };
  }
}
