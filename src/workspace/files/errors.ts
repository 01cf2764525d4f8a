import { messageOf } from '../../core/text/values.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

const WAYS_OUT = new Map([
  ['ENOSPC', 'The disk is full. Free some space and try again.'],
  ['EDQUOT', 'The disk quota is used up. Free some space and try again.'],
  [
    'EFBIG',
    'The file has reached the size that the system allows. Raise that limit and try again.',
  ],
  ['EROFS', 'The disk is read-only. Make it writable and try again.'],
  ['EACCES', 'It is read-only. Make it writable and try again.'],
  ['EPERM', 'It is read-only. Make it writable and try again.'],
]);

/** A failed write in words for a person: the cause and the way out. */
export function describeFailure(error: unknown): string {
  const wayOut = WAYS_OUT.get(errorCode(error) ?? '');
  const { path } = error as NodeJS.ErrnoException;
  return wayOut ? `${path ?? 'A file'} could not be written. ${wayOut}` : messageOf(error);
}
