/** What the panel says of earlier reading. */
import type { EarlierReading } from "../../wire/memory";

const DAY_MS = 86_400_000;

/**
 * A day in words, such as "yesterday". Times are milliseconds since 1970, and days are local calendar days.
 */
export function describeDay(time: number, now: number): string {
  const [then, today] = [new Date(time), new Date(now)];
  // Rounded, since a day on which the clocks change is an hour longer or shorter.
  const days = Math.round((today.setHours(0, 0, 0, 0) - then.setHours(0, 0, 0, 0)) / DAY_MS);
  if (days <= 1) return days === 1 ? "yesterday" : "today";
  if (days < 7) return `${days} days ago`;
  const year = then.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return `on ${then.toLocaleDateString("en-GB", { day: "numeric", month: "short", year })}`;
}

/** The share is an estimate, so it is given in steps of 5%. */
export function describeEarlier({ last_read, share_read }: EarlierReading, now: number): string {
  const [percent, day] = [5 * Math.round(20 * share_read), describeDay(last_read, now)];
  if (percent === 0) return `You looked at this ${day}`;
  return `You read ${percent === 100 ? "this" : `${percent}%`} ${day}`;
}
