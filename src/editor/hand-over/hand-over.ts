import * as vscode from 'vscode';
import { refuseProject } from '../../core/actions/write-refusals.ts';
import { agentNotes } from '../../core/hand-over/agent-notes.ts';
import { agentArguments, openingPrompt } from '../../core/hand-over/agents.ts';
import { claimFor, isForAgent, roleFor } from '../../core/hand-over/job.ts';
import { stepPrompt, workPrompt, type Briefing } from '../../core/hand-over/prompt.ts';
import { occasionOf, type Session } from '../../core/hand-over/session.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { stepTitle } from '../../core/next-step/decision.ts';
import { stepOfRole } from '../../core/profiles/choices.ts';
import type { Project } from '../../core/projects/project.ts';
import { excerpt } from '../../core/text/wording.ts';
import { recordProcess } from '../../workspace/hand-over/record-process.ts';
import { readWorkPackageTexts } from '../../workspace/hand-over/work-package-texts.ts';
import { restoreWorkplace, savePrompt, workplaceOf } from '../../workspace/hand-over/workplace.ts';
import { pickForWork } from '../profiles/pick-for-work.ts';
import { pickProfile } from '../profiles/pick-profile.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { runInTerminal } from '../terminals/terminals.ts';
import type { AgentTerminals } from './agent-terminals.ts';
import { claimForAgent } from './claim.ts';
import { OPEN_CHAT, pickAgent, type Receiver } from './pick-agent.ts';

export type HandOverServices = Needs<
  'store' | 'writer' | 'actions' | 'profiles' | 'nextSteps' | 'log'
>;

interface Delivery extends Pick<Session, 'ref' | 'occasion'> {
  /** Such as "WP03" or "Plan". */
  readonly subject: string;
  readonly cwd: string;
  readonly prompt: string;
  readonly started?: (pid: number) => void;
}

/** Asks who gets the work, claims it for them, writes their prompt and starts them. */
export class HandOver {
  readonly #services: HandOverServices;
  readonly #terminals: AgentTerminals;

  constructor(services: HandOverServices, terminals: AgentTerminals) {
    this.#services = services;
    this.#terminals = terminals;
  }

  /** Hands over the mission's next step, whether or not that is a work package. */
  async step(project: Project, mission: Mission): Promise<void> {
    const { ref } = mission;
    const decision = await this.#services.nextSteps.decision(ref);
    if (!isForAgent(decision)) return warn(`This step is not for an agent. ${decision.reason}`);
    const workPackage = this.#services.store
      .mission(ref)
      ?.workPackages.get(decision.workPackage ?? '');
    if (workPackage) return this.workPackage(project, mission, workPackage);
    if (this.#showIfRunning(ref, decision.step)) return;

    const subject = stepTitle(decision);
    const title = plain(`Hand to Agent: ${subject}`);
    const receiver = await pickAgent(title, agentNotes(project.settings));
    const question = { title, project: project.root, defaultProfile: decision.profile };
    const profile = receiver && (await pickProfile(this.#services, question));
    if (!receiver || profile === undefined) return;
    const cwd = workplaceOf(mission);
    const briefing = await this.#briefing(project, mission, {
      profile,
      agent: receiver.agent,
      cwd,
    });
    const prompt = stepPrompt({ ...briefing, decision });
    await this.#deliver(receiver, mission, { ref, occasion: decision.step, subject, cwd, prompt });
  }

  async workPackage(project: Project, mission: Mission, workPackage: WorkPackage): Promise<void> {
    const { store, writer, log } = this.#services;
    const { ref, id } = workPackage;
    const job = roleFor(workPackage);
    if ('whyNot' in job) return warn(job.whyNot);
    if (this.#showIfRunning(ref, occasionOf(workPackage))) return;

    const { role } = job;
    const title = plain(`Hand to Agent: ${stepOfRole(role).id} ${excerpt(id)}`);
    const receiver = await pickAgent(title, agentNotes(project.settings, { workPackage, role }));
    if (!receiver) return;
    // We write nothing for an agent that has no name, or in a project that only its CLI may change.
    const agent = refuseProject(project)?.leftToCli ? undefined : receiver.agent;
    const claim = agent === undefined ? undefined : claimFor(workPackage, role, agent);
    if (claim && 'whyNot' in claim) return warn(claim.whyNot);
    const profile = await pickForWork(this.#services, 'Hand to Agent', [workPackage], role);
    if (profile === undefined) return;
    if (agent && claim) {
      const taker = { actor: agent, profile };
      if (!(await claimForAgent(this.#services, workPackage, claim, taker))) return;
      await restoreWorkplace(project, workPackage, role);
    }

    const held = store.workPackage(ref) ?? workPackage;
    const cwd = workplaceOf(mission, id);
    const prompt = workPrompt(
      await this.#briefing(project, mission, { profile, agent: receiver.agent, cwd }),
      {
        ...(await readWorkPackageTexts(store, mission, held)),
        workPackage: held,
        role,
        isClaimed: agent !== undefined,
      },
    );
    const started = async (pid: number): Promise<void> => {
      const result =
        agent && (await recordProcess({ store, writer }, held, { agent, role, profile, pid }));
      if (result && !result.ok) log.warn(`The process of ${id} was not recorded. ${result.reason}`);
    };
    await this.#deliver(receiver, mission, {
      ref,
      occasion: occasionOf(held),
      subject: id,
      cwd,
      prompt,
      started: (pid) => void started(pid),
    });
  }

  async #briefing(
    { root, settings: { release } }: Project,
    mission: Mission,
    chosen: Pick<Briefing, 'profile' | 'agent' | 'cwd'>,
  ): Promise<Briefing> {
    const { nextSteps, profiles } = this.#services;
    const decision = await nextSteps.decision(mission.ref);
    return { ...chosen, release, mission, decision, catalog: await profiles.catalog(root) };
  }

  async #deliver(receiver: Receiver, mission: Mission, delivery: Delivery): Promise<void> {
    const { ref, occasion, subject, cwd, prompt, started } = delivery;
    if (receiver.kind === 'clipboard') {
      await vscode.env.clipboard.writeText(prompt);
      void vscode.window.showInformationMessage(plain(`The prompt for ${subject} is copied.`));
      return;
    }
    const file = await savePrompt(cwd, `${ref.mission}-${subject}`, prompt);
    if (receiver.kind === 'chat') {
      const options = { mode: 'agent', query: openingPrompt(file), isPartialQuery: true };
      await vscode.commands.executeCommand(OPEN_CHAT, options);
      return;
    }
    const { agent, command } = receiver;
    const [program] = command;
    const name = `${subject} · ${agent} · ${mission.meta.title}`;
    const args = agentArguments(command, file);
    const { terminal, folder } = await runInTerminal({ name, icon: 'hubot', program, args, cwd });
    this.#terminals.add({ ref, agent, name, occasion, folder }, terminal, started);
  }

  /** Two agents in one checkout would undo each other's work. */
  #showIfRunning(ref: Session['ref'], occasion: string | undefined): boolean {
    const running = this.#terminals
      .open()
      .find(
        (each) => each.isRunning && keyOf(each.ref) === keyOf(ref) && each.occasion === occasion,
      );
    if (!running) return false;
    running.terminal.show();
    void vscode.window.showInformationMessage(
      plain(
        `${excerpt(running.agent)} is still running for this. Stop it before you start another.`,
      ),
    );
    return true;
  }
}

function warn(message: string): void {
  void vscode.window.showWarningMessage(plain(message));
}
