import * as vscode from 'vscode';
import type { Needs } from '../services.ts';
import { askWithAgent } from './ask-with-agent.ts';

export function registerProfiles(
  services: Needs<'store' | 'profiles' | 'actions'>,
): vscode.Disposable {
  return vscode.Disposable.from(services.actions.join(askWithAgent(services)));
}
