// Numbers and times as they appear in sentences.
import { addDays, DAY, HOUR, isoTime, MINUTE, SECOND, toWallClock } from "./time.js";

/** 1,234. Intl is avoided because its first use costs a command 20 ms. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 request", "1,234 requests". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** A share from 0 to 1 as a percentage that never rounds "some" to none or all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** "40 seconds", "20 minutes", "5 hours", "3 days". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 90 * SECOND) return countOf(Math.round(milliseconds / SECOND), "second");
  if (milliseconds < 2 * HOUR) return countOf(Math.round(milliseconds / MINUTE), "minute");
  if (milliseconds < 2 * DAY) return countOf(Math.round(milliseconds / HOUR), "hour");
  return countOf(Math.round(milliseconds / DAY), "day");
}

/** "2026-11-02 10:00 UTC", from epoch milliseconds or an ISO time. */
export function formatTime(time: number | string, timezone = "UTC"): string {
  return `${isoTime(toWallClock(new Date(time).getTime(), timezone))
    .slice(0, 16)
    .replace("T", " ")} ${timezone}`;
}

/** "a, b and c", or "a, b and 3 more" past `most` items. */
export function listOf(items: string[], most = items.length): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** "2026-11-02 to 2026-11-08", or the one day. */
export function dayRange(from: string, to: string): string {
  return from === to ? from : `${from} to ${to}`;
}

/** Days in ascending order as ranges, one for each unbroken run. */
export function dayRuns(days: string[]): string[] {
  const firsts = days.filter((day, index) => days[index - 1] !== addDays(day, -1));
  const lasts = days.filter((day, index) => days[index + 1] !== addDays(day, 1));
  return firsts.map((first, index) => dayRange(first, lasts[index] ?? first));
}

/** "85 failures (5xx, 429, timeouts) and 5 with another 4xx": how a count of errors divides. */
export function errorKinds(errors: number, failures: number): string {
  if (failures === 0) return `${formatCount(errors)} with a 4xx, and no failure`;
  const others = errors > failures ? ` and ${formatCount(errors - failures)} with another 4xx` : "";
  return `${countOf(failures, "failure")} (5xx, 429, timeouts)${others}`;
}
