const format = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

const fullFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** "Jan 5, 9:04 PM", with the year unless it is this one. */
export function shortTime(time: number): string {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  return (isThisYear ? format : fullFormat).format(time);
}

/** "Jan 5, 2027, 9:04 PM" */
export function fullTime(time: number): string {
  return fullFormat.format(time);
}
