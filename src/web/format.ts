// URLs as people read them, and times on the clock of the screen's zone.
import type { Head } from "../app/explore/screen.js";
import { clock, dayAndMonth, fullDay, weekday } from "../render/page/words.js";
import { printable } from "../render/text.js";
import { DAY, isoTime, MINUTE, toWallClock } from "../time.js";
import { formatCount } from "../wording.js";

/** With the letters of other scripts decoded, as in a browser's address bar. What is no letter stays as it was logged. */
export function readable(url: string): string {
  const decoded = (run: string): string => new URLSearchParams(`text=${run}`).get("text") ?? run;
  return printable(
    url.replace(/(%[89a-f][\da-f])+/gi, (run) =>
      /^[\p{L}\p{M}\p{N}\p{P}]+$/u.test(decoded(run)) ? decoded(run) : run,
    ),
  );
}

export function onClock(time: number | string, zone: string): string {
  return isoTime(toWallClock(new Date(time).getTime(), zone));
}

/** "2026-11-02 14:05:09". */
export function exactTime(time: number | string, zone: string): string {
  return onClock(time, zone).slice(0, 19).replace("T", " ");
}

/** "2 Nov 14:05". */
export function shortTime(time: number | string, zone: string): string {
  const reading = onClock(time, zone);
  return `${dayAndMonth(reading)} ${clock(reading)}`;
}

export function stepName({ since, until }: Record<"since" | "until", number>, minutes: number, zone: string): string {
  const start = onClock(since, zone);
  const day = `${weekday(start)} ${fullDay(start)}`;
  if (minutes * MINUTE >= DAY) return day;
  return minutes === 1 ? `${day}, ${clock(start)}` : `${day}, ${clock(start)} to ${clock(onClock(until, zone))}`;
}

export function stepUnit(minutes: number): string {
  return { 1: "minute", 60: "hour", 1440: "day" }[minutes] ?? `${minutes} minutes`;
}

export function periodName({ from, to, since, until, timezone }: Head): string {
  if (from === null || to === null || since === null || until === null) return "No data";
  if (clock(onClock(since, timezone)) !== "00:00" || clock(onClock(until, timezone)) !== "00:00") {
    return `${shortTime(since, timezone)} to ${shortTime(until, timezone)}`;
  }
  return from === to ? fullDay(to) : `${fullDay(from)} to ${fullDay(to)}`;
}

export function formatMs(milliseconds: number): string {
  return `${formatCount(milliseconds)} ms`;
}
