// The kinds of value in the configuration file, each as people type it.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { DAY, HOUR, isTimezone, MINUTE, parseTypedTime, SECOND } from "../time.js";
import { toHostName } from "./host-name.js";
import { JOINS, type JoinedLocations, type JoinKey } from "./joined-files.js";

/** Text that `read` turns into a value. Where it cannot, the message says what is `expected`. */
export function typed<T>(expected: string, read: (text: string) => T | undefined): z.ZodType<T> {
  const error = ({ input }: { input?: unknown }): string =>
    `${input === undefined ? "is missing; it " : ""}must be ${expected}`;
  return z.string({ error }).transform((input, context) => {
    const value = read(input.trim());
    if (value !== undefined) return value;
    context.issues.push({ code: "custom", input, message: `must be ${expected}, not ${JSON.stringify(input)}` });
    return z.NEVER;
  });
}

/** One value or a list of them. */
export function oneOrMore<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([item.transform((value) => [value]), z.array(item)]);
}

/** Keys and their values. An unknown key's issue carries the known ones, from which the nearest is suggested. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? known : `must hold keys (${known || "it has none"})`),
  });
}

export const text = typed("text", (value) => value || undefined);

export const timezone = typed("a zone such as UTC or Europe/Berlin", (zone) => (isTimezone(zone) ? zone : undefined));

export const hostName = typed("a host such as www.example.com", toHostName);

export const day = typed("a day with the year first, such as 2026-11-02", (value) =>
  value.length === 10 && parseTypedTime(value, "UTC") !== undefined ? value : undefined,
);

/** A secret key may hold a slash, which a URL parser would take for the end of the host. A port is no password. */
const HAS_PASSWORD = /^\w+:\/\/[^/:[]*:(?!\d+\/)[^@]*@/;

/** A URL stays as it is; a path is taken from the configuration file's folder. */
export function location(folder: string): z.ZodType<string> {
  return typed("a path or URL", (value) => {
    if (value === "") return undefined;
    return /^[a-z][a-z\d]+:\/\//i.test(value) ? value : resolve(folder, value.replace(/^~(?=$|[/\\])/, homedir()));
  }).refine(
    // Names of logs and lists are printed, mailed and stored.
    (value) => !HAS_PASSWORD.test(value),
    "holds a password, and this file holds no secrets; leave it out, and give a bucket's credentials in the environment",
  );
}

type JoinedShape = { [Key in JoinKey]: z.ZodOptional<z.ZodType<NonNullable<JoinedLocations[Key]>>> };

/** The key of each joined file. */
export function joinedFiles(place: z.ZodType<string>): JoinedShape {
  const keys = JOINS.map(([key, { help, isSingle }]) => [
    key,
    (isSingle ? place : oneOrMore(place)).optional().describe(`Names ${help}.`),
  ]);
  return Object.fromEntries(keys);
}

/** Text that `check` does not throw on, so that a mistake is named by its key now rather than in the night's run. */
export function checked(expected: string, check: (values: string[]) => unknown): z.ZodType<string> {
  return typed(expected, (value) => {
    try {
      check([value]);
      return value;
    } catch {
      return undefined;
    }
  });
}

/** A URL or pattern in the form that logs have: without scheme and host, and with non-ASCII bytes as %HH. */
export function asLogged(value: string): string {
  return value.replace(/^https?:\/\/[^/]+\/?/i, "/").replace(/[^!-~]+/g, encodeURIComponent);
}

export const urlPath = typed("a URL, or a path that starts with /", (value) => {
  const path = asLogged(value).replace(/#.*/, "");
  return path.startsWith("/") ? path : undefined;
});

export const urlPattern = typed("a pattern that starts with / or *, such as /admin/ or /*.pdf$", (value) =>
  /^[/*]/.test(asLogged(value)) ? asLogged(value) : undefined,
);

const UNITS = { seconds: SECOND, secs: SECOND, minutes: MINUTE, mins: MINUTE, hours: HOUR, hrs: HOUR, days: DAY };

function parseDuration(value: string): number | undefined {
  const part = /(\d+(?:\.\d+)?) *([a-z]+) */gi;
  if (value === "" || value.replace(part, "") !== "") return undefined;
  let total = 0;
  for (const [, count, unit = ""] of value.matchAll(part)) {
    total += Number(count) * (Object.entries(UNITS).find(([name]) => name.startsWith(unit.toLowerCase()))?.[1] ?? NaN);
  }
  return Number.isNaN(total) ? undefined : total;
}

const DURATION = "a duration such as 90m, 2 hours or 1h30m";

/** In milliseconds. */
export const duration = typed(DURATION, parseDuration);

/** Templates and some editors put quotes around every value. */
const NUMBER = /^\d+(\.\d+)?$/;

export const minutes = z.union([
  z.number().min(0, "must not be negative"),
  typed(DURATION, (value) => parseDuration(NUMBER.test(value) ? `${value}m` : value)).transform((ms) => ms / MINUTE),
]);

/** A number, which may be written as a percentage. */
export const amount = z.union([
  z.number().min(0, "must not be negative"),
  typed("a number or a percentage", (value) => {
    const digits = value.replace(/ ?%$/, "");
    return NUMBER.test(digits) ? Number(digits) / (digits === value ? 1 : 100) : undefined;
  }),
]);

export const sampleRate = amount.refine(
  (rate) => rate > 0 && rate <= 1,
  "must be above 0 and at most 1, such as 0.1 or 10%",
);

/** YAML 1.2 reads `yes` and `off` as text. */
export const flag = z.union([
  z.boolean(),
  typed("true or false", (value) => {
    if (/^(yes|on|true)$/i.test(value)) return true;
    return /^(no|off|false)$/i.test(value) ? false : undefined;
  }),
]);

const MAILBOX = /^(?:[^<>@\r\n]*<([^\s<>@,;]+@[^\s<>@,;]+)>|([^\s<>@,;]+@[^\s<>@,;]+))$/;

export const sender = typed("an address such as crawlwatch@example.com", (value) =>
  MAILBOX.test(value) ? value : undefined,
);

/** Bare addresses in lower case, so that one person is one recipient however the address is written. */
export const addresses = oneOrMore(
  typed("an address such as seo@example.com", (value) => {
    const mailboxes = value.replace(/"[^"]*"/g, "").split(/[,;]/);
    const found = mailboxes.flatMap((mailbox) => MAILBOX.exec(mailbox.trim())?.slice(1).join("").toLowerCase() ?? []);
    return found.length === mailboxes.length ? found : undefined;
  }),
).transform((lists) => lists.flat());

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/** From 0 for Sunday. `true` is Monday, and `false` no day. */
export const weekday = z.union([
  typed("a day of the week, true or false", (value) => {
    const index = WEEKDAYS.findIndex((name) => value.length >= 3 && name.startsWith(value.toLowerCase()));
    return index === -1 ? undefined : index;
  }),
  flag.transform((on) => (on ? 1 : undefined)),
]);
