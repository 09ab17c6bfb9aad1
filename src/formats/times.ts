import { fromWallClock, HOUR, MINUTE, SECOND } from "../time.js";
import { monthNamed } from "./month-names.js";

/** Gives epoch milliseconds, or NaN for a value that is not a time. */
export type TimeParser = (value: unknown) => number;

/** A time outside these years is a damaged field, or a number that is no time at all. */
const EARLIEST = Date.UTC(1990, 0);
const LATEST = Date.UTC(2200, 0);

const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([AP]M))? ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?(?: [A-Z]{3,4}| \([A-Za-z ]{3,40}\))?$`;

export const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d)`;
/** A month's name in any language, as bytes. */
export const MONTH = String.raw`(?:[ \d]?\d)?[A-Za-z\x80-\xff][A-Za-z\x80-\xff.]{1,39}`;
export const WEEKDAY = String.raw`[A-Za-z\x80-\xff.]{2,24},? `;

/** The ways to write a date that leave no doubt about day and month, with the groups of year, month and day. */
const SPELLINGS: [pattern: RegExp, year: number, month: number, day: number][] = [
  // 2026-11-02T10:00:00.123Z, 2026/11/02 10:00
  [new RegExp(String.raw`^(\d{4})[-/](\d\d?)[-/](\d\d?)[T ]${CLOCK}`), 1, 2, 3],
  // 02/Nov/2026:10:00:00 +0000; Mon, 02 Nov 2026 10:00:00 GMT; Monday, 02-Nov-26 10:00:00 GMT
  [
    new RegExp(String.raw`^(?:${WEEKDAY})?(\d\d?)(?:[-/ ]|\. )(${MONTH})[-/ ](\d{4}|(?<=-)\d\d),?[: ]${CLOCK}`),
    3,
    2,
    1,
  ],
  // Nov 2, 2026 @ 10:00:00.000; Mon Nov 02 2026 10:00:00 GMT+0000 (UTC)
  [new RegExp(String.raw`^(?:${WEEKDAY})?(${MONTH}) (\d\d?),? (\d{4}),? (?:@ )?${CLOCK}`), 3, 1, 2],
];

/** C's `Mon Nov  2 10:00:00 2026`, which has the year last. */
const ASCTIME = new RegExp(String.raw`^${WEEKDAY}(${MONTH}) {1,2}(\d\d?) ([\d:.]{8,18}(?: [A-Z]{3})?) (\d{4})$`);

const EPOCH = /^\d{9,19}(?:\.\d+)?$/;

/** Seconds, milliseconds, microseconds or nanoseconds, told apart by size. */
function fromEpoch(value: number): number {
  const micros = value < 1e11 ? value * 1e6 : value < 1e14 ? value * 1e3 : value < 1e17 ? value : value / 1e3;
  // A double cannot hold nanoseconds exactly, so flooring at once could give a millisecond too few.
  return Math.floor(Math.round(micros) / 1e3);
}

/** The time on the writer's clock as if that were UTC, and the zone if one is stated. */
function readClock(logged: string, timezone?: string): { wall: number; zone: string | undefined } | undefined {
  const text = logged.charCodeAt(0) < 0x41 ? logged : logged.replace(ASCTIME, "$1 $2 $4 $3");
  for (const [pattern, yearAt, monthAt, dayAt] of SPELLINGS) {
    const parts = pattern.exec(text);
    if (parts === null) continue;
    const [, , , , hours, minutes, seconds = "0", fraction, half, zone] = parts;
    const year = Number(parts[yearAt]?.padStart(4, "20"));
    const month = Number(parts[monthAt]) || monthNamed(String(parts[monthAt]), timezone);
    const day = Number(parts[dayAt]);
    const midnight = Date.UTC(year, month - 1, day);
    if (month < 1 || month > 12 || day < 1 || (day > 28 && midnight >= Date.UTC(year, month))) return undefined;
    if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
    // An abbreviation such as CST names several zones, so it counts only beside an offset.
    if (zone === undefined && half === undefined && /[A-Z]$/.test(text)) return undefined;
    const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + (half === "PM" ? 12 : 0);
    const millis = fraction === undefined ? 0 : Number(fraction.slice(0, 3).padEnd(3, "0"));
    return { wall: midnight + hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND + millis, zone };
  }
  return undefined;
}

function offsetOf(zone: string): number {
  const parts = /([+-])(\d\d):?(\d\d)?/.exec(zone);
  if (parts === null) return 0;
  return (parts[1] === "-" ? -1 : 1) * (Number(parts[2]) * HOUR + Number(parts[3] ?? 0) * MINUTE);
}

/** Clocks change on a quarter of an hour. */
export const QUARTER_MS = 15 * MINUTE;

function createZoneConverter(timeZone: string): (wall: number) => number {
  const offsets = new Map<number, number>();
  return (wall) => {
    // Asking Intl takes microseconds.
    const quarter = Math.floor(wall / QUARTER_MS);
    let offset = offsets.get(quarter);
    if (offset === undefined) {
      offset = wall - fromWallClock(wall, timeZone);
      offsets.set(quarter, offset);
    }
    return wall - offset;
  };
}

/** Whether this is a time that states no zone. */
export function lacksZone(value: unknown): boolean {
  const clock = typeof value === "string" ? readClock(value) : undefined;
  return clock !== undefined && clock.zone === undefined;
}

const NAMED_MONTH = new RegExp(`^(?:${WEEKDAY})?\\d\\d?[-/ ](${MONTH})[-/ ]`);

export function whyUnreadable(value: unknown): string {
  const name = typeof value === "string" ? NAMED_MONTH.exec(value)?.[1] : undefined;
  if (name === undefined || monthNamed(name) > 0) return "its time cannot be read";
  return "its month's name is unknown, or differs between languages; --log-timezone tells the server's country";
}

/** For formats that define their times as UTC without saying so in each. */
export function asUtc(value: unknown): unknown {
  return lacksZone(value) ? `${value}Z` : value;
}

const ACCESS_LOG_TIME = /^\d\d\/[A-Z][a-z]{2}\/\d{4}:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d [+-]\d{4}$/;

function twoDigits(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

/** Reads every spelling that logs use. `timezone` is for times that state none, which are otherwise UTC. */
export function createTimeParser(timezone?: string): TimeParser {
  let fromZone: ((wall: number) => number) | undefined;
  let knownDay = "";
  let knownZone = "";
  let knownMidnight = Number.NaN;

  function parseText(text: string): number {
    const clock = readClock(text, timezone);
    if (clock === undefined) return EPOCH.test(text) ? fromEpoch(Number(text)) : Number.NaN;
    if (clock.zone !== undefined) return clock.wall - offsetOf(clock.zone);
    if (timezone === undefined) return clock.wall;
    fromZone ??= createZoneConverter(timezone);
    return fromZone(clock.wall);
  }

  // Most lines of most logs have this spelling and share their day with the line before.
  function parseAccessLogTime(text: string): number {
    const day = text.slice(0, 12);
    const zone = text.slice(20);
    if (day !== knownDay || zone !== knownZone) {
      knownDay = day;
      knownZone = zone;
      knownMidnight = parseText(`${day}00:00:00${zone}`);
    }
    return knownMidnight + twoDigits(text, 12) * HOUR + twoDigits(text, 15) * MINUTE + twoDigits(text, 18) * SECOND;
  }

  return (value) => {
    let time = Number.NaN;
    if (typeof value === "number") time = fromEpoch(value);
    else if (typeof value === "string")
      time = ACCESS_LOG_TIME.test(value) ? parseAccessLogTime(value) : parseText(value);
    return time >= EARLIEST && time < LATEST ? time : Number.NaN;
  };
}
