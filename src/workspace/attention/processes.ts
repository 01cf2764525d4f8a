import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

/** `ps` reports whole seconds, and Linux's boot time shifts when the clock is adjusted. */
const START_TOLERANCE_SECONDS = 2;
/** The unit of times in /proc, which is the same on every Linux that the editor runs on. */
const TICKS_PER_SECOND = 100;

/**
 * When a process started, spelled as the CLI spells `shell_pid_created_at`: epoch seconds with up to
 * two decimals. Undefined when it is not running. Outside Linux this runs a program.
 */
export async function processStart(pid: number): Promise<string | undefined> {
  if (!exists(pid)) return undefined;
  const ask = process.platform === 'linux' ? fromProc : fromProgram;
  const seconds = await ask(pid).catch(() => NaN);
  return seconds > 0 ? seconds.toFixed(2).replace(/0$/, '') : undefined;
}

/** Ids are reused, so a process that started at another time than the recorded one does not count. */
export async function isRunning(pid: number, recordedStart: string | null): Promise<boolean> {
  const start = await processStart(pid);
  if (start === undefined) return false;
  return (
    recordedStart === null ||
    Math.abs(Number(start) - Number(recordedStart)) <= START_TOLERANCE_SECONDS
  );
}

function exists(pid: number): boolean {
  // Zero and negative ids name groups of processes.
  if (pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function fromProc(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  // The program's name comes before these fields, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const hasExited = fields[0] === 'Z';
  const bootedAt = /^btime (\d+)/m.exec(await readFile('/proc/stat', 'utf8'))?.[1];
  return hasExited ? NaN : Number(bootedAt) + Number(fields[19]) / TICKS_PER_SECOND;
}

async function fromProgram(pid: number): Promise<number> {
  const isWindows = process.platform === 'win32';
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('s')`;
  const { stdout } = await promisify(execFile)(
    isWindows ? 'powershell.exe' : 'ps',
    isWindows ? ['-NoProfile', '-Command', script] : ['-o', 'lstart=', '-p', String(pid)],
    { env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' }, timeout: 10_000, windowsHide: true },
  );
  return Date.parse(`${stdout.trim()}Z`) / 1000;
}
