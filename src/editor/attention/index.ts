import * as vscode from 'vscode';
import type { Needs } from '../services.ts';

export function registerAttention(_services: Needs<'store'>): vscode.Disposable {
  return vscode.Disposable.from();
}
