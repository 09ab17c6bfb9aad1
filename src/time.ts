export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Epoch milliseconds as ISO 8601 in UTC, the form that JSON output and query parameters use. */
export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

export function isTimezone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** What clocks in the zone show at a time, as if that reading were UTC. */
export function toWallClock(time: number, zone: string): number {
  if (zone === "UTC") return time;
  let format = offsetFormats.get(zone);
  if (format === undefined) {
    format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
    offsetFormats.set(zone, format);
  }
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT(\D)(\d\d):(\d\d)(?::(\d\d))?/.exec(format.format(time)) ?? [];
  return time + (sign === "+" ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND);
}

/** When clocks in the zone show a reading. One that comes twice means the first; one that is skipped, an hour on. */
export function fromWallClock(reading: number, zone: string): number {
  const withOffsetAt = (time: number): number => reading - (toWallClock(time, zone) - time);
  const [before, after] = [withOffsetAt(reading - DAY), withOffsetAt(reading + DAY)];
  return toWallClock(before, zone) !== reading && toWallClock(after, zone) === reading ? after : before;
}

const TYPED_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ]+(\d\d?)(:\d\d)(:\d\d(?:\.\d+)?)?)? *(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

/** A time as people type it, such as `2026-11-02 22:00`. Without an offset it is read in the zone. */
export function parseTypedTime(text: string, zone: string): number | undefined {
  const [, day, hour = "0", minute = ":00", second = "", offset] = TYPED_TIME.exec(text.trim()) ?? [];
  const midnight = Date.parse(`${day}T00:00Z`);
  // Date.parse turns the 30th of February into March.
  if (Number.isNaN(midnight) || isoTime(midnight).slice(0, 10) !== day) return undefined;
  const suffix = /^[+-]/.test(offset ?? "") ? offset?.replace(":", "").padEnd(5, "0") : "Z";
  const time = Date.parse(`${day}T${hour.padStart(2, "0")}${minute}${second}${suffix}`);
  if (Number.isNaN(time)) return undefined;
  return offset === undefined ? fromWallClock(time, zone) : time;
}

/** The day, as YYYY-MM-DD, that is `count` days after another. */
export function addDays(day: string, count: number): string {
  return isoTime(Date.parse(day) + count * DAY).slice(0, 10);
}
