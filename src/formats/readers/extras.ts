// The fields that owners add to a combined line: labelled ones, and those that their shape and place give away.
import { isDeepStrictEqual } from "node:util";
import { SECOND } from "../../time.js";
import { undoBackslashes } from "../escapes.js";
import { type Fields, stringOf, toMilliseconds } from "../fields.js";
import type { Cell, Reader } from "../format.js";
import { NUMBER } from "../outline.js";
import { areImplausible, bareHost, isAddress, isHostName, isSiteName, mostly } from "../shapes.js";
import { isChain, type TailReader } from "./access-line.js";

/** What the unlabelled fields can be trusted to be, judged over a log's first lines. Places count from 0; -1 is none. */
export interface Extras {
  hostFirst: boolean;
  chainAt: number;
  hostAt: number;
  /** There is no doubt about which time is the request's, or that it is in seconds. */
  duration: boolean;
}

/** A word or a quoted value, perhaps after `label=` or `long_label:`. */
export const EXTRA = /(?:([\w-]{1,40})=|([a-z]{1,20}_\w{1,30}):)?(?:"([^"\\]*(?:\\.[^"\\]*)*)"|((?:, |[^ ])+))/g;
/** How nginx writes `$request_time` and the upstream times. */
const SECONDS = /^\d+\.\d{3}(?:$|,| :)/;

const SOME_ADDRESS = "192.0.2.255";

/** nginx's name for a server that takes any host. */
const CATCH_ALL = "_";

const ENOUGH_LINES = 20;

type Labelled = "forwardedFor" | "host" | "cacheStatus" | "originStatus";

/** The labels in nginx's own examples, and in Acquia's and Cloud Foundry's logs. */
const LABELS = new Map<string, Labelled>([
  ["forwarded_for", "forwardedFor"],
  ["x_forwarded_for", "forwardedFor"],
  ["http_x_forwarded_for", "forwardedFor"],
  ["xff", "forwardedFor"],
  ["host", "host"],
  ["http_host", "host"],
  ["cs", "cacheStatus"],
  ["cache", "cacheStatus"],
  ["us", "originStatus"],
]);

/** These name the configured site, which need not be the one that was asked for. */
const SITE_LABELS = new Set(["sn", "server", "server_name", "vhost", "site", "domain"]);

interface Unlabelled {
  /** Each value but the times, or "" in the place of one that cannot be a forwarded chain. */
  chains: string[];
  values: string[];
  seconds: string[];
  site?: string;
}

function readDuration(label: string, value: string, tail: string, fields: Fields): void {
  if (value.endsWith("ms")) fields.durationMs = toMilliseconds(value.slice(0, -2), 1);
  else if (label === "response_time") {
    // Cloud Foundry's is in seconds. Others give this name to milliseconds.
    if (tail.includes("vcap_request_id")) fields.durationMs = toMilliseconds(value, SECOND);
  } else if (value.includes(".")) fields.durationMs = toMilliseconds(value, SECOND);
  // Acquia's Apache log has whole microseconds under the label that its balancer gives to seconds.
  else if (/hosting_site=|vhost=/.test(tail)) fields.durationMs = toMilliseconds(value, 1e-3);
}

/** Reads the labelled fields, and gives the others. */
function readLabelled(tail: string, fields: Fields): Unlabelled {
  const found: Unlabelled = { chains: [], values: [], seconds: [] };
  let isTimed = false;
  for (const { 1: beforeEquals, 2: logged = beforeEquals, 3: quoted, 4: bare = "", index } of tail.matchAll(EXTRA)) {
    const label = logged?.toLowerCase();
    const value = quoted === undefined ? bare : undoBackslashes(quoted);
    if (label === undefined) {
      found.values.push(value);
      // Express writes milliseconds with three decimals too, and then says so.
      if (bare === "ms" && found.seconds.at(-1) === found.values.at(-2))
        fields.durationMs ??= toMilliseconds(found.seconds.pop(), 1);
      else if (/^[\d.]+ms$/.test(bare)) fields.durationMs ??= toMilliseconds(bare.slice(0, -2), 1);
      if (SECONDS.test(value) || (bare === "-" && found.seconds.length > 0)) {
        found.seconds.push(value);
        continue;
      }
      // An address with a port is an upstream's, and so may be a bare one that does not come first.
      const mayBeChain =
        quoted !== undefined ? index === 0 || !/^[\d.]+:\d+$/.test(value) : index === 0 && /^[^:]*$|,|:.*:/.test(bare);
      found.chains.push(mayBeChain ? value : "");
      continue;
    }
    const field = LABELS.get(label);
    if (field !== undefined) fields[field] ??= value;
    else if (SITE_LABELS.has(label)) found.site ??= value;
    else if (!isTimed && (label === "rt" || label === "request_time" || label === "response_time")) {
      readDuration(label, value, tail, fields);
      isTimed = label !== "response_time";
    }
  }
  return found;
}

/** A client can send an address as its cookie, so a place must have the shape as a rule. */
function placeOf(rows: string[][], hasShape: (value: string) => boolean): number {
  const width = Math.min(Math.max(0, ...rows.map((row) => row.length)), 50);
  return Array.from({ length: width }, (_, at) =>
    rows.flatMap((row) => (row[at] && row[at] !== "-" ? [row[at]] : [])),
  ).findIndex((values) => mostly(values, hasShape));
}

/** Express needs this many milliseconds for its quickest answer, and nginx gives some answer in fewer seconds. */
const QUICKEST = 0.1;
/** Hardly a site takes this many seconds over most of its good answers. */
const SLOW = 3;
const ENOUGH_ANSWERS = 3;

/** Express's logger has three decimals too, but on milliseconds. It writes UTC, mapped addresses and a dash for no size. */
function mayBeMilliseconds(timed: { fields: Fields; time: number }[]): boolean {
  if (timed.some(({ fields, time }) => time < QUICKEST || !stringOf(fields.time)?.endsWith("+0000"))) return false;
  if (timed.some(({ fields }) => fields.bytes === "-" || stringOf(fields.peer)?.startsWith("::ffff:"))) return true;
  const good = timed.filter(({ fields }) => Number(fields.status) < 400);
  return good.length >= ENOUGH_ANSWERS && mostly(good, ({ time }) => time > SLOW);
}

export function learnExtras(lines: string[], createReader: (readTail: TailReader) => Reader): Extras {
  const judged: (Unlabelled & { fields: Fields })[] = [];
  const shapes = new Set<string>();
  let hostFirst = false;
  const judge = createReader((tail, fields) => {
    hostFirst ||= typeof fields.host === "string" && /\.[a-z]/i.test(fields.host);
    // Past the first lines, one that differs from them only in its numbers says nothing new.
    const shape = tail.replace(/\d+/g, "0");
    if (tail !== "" && (judged.length < ENOUGH_LINES || !shapes.has(shape)))
      judged.push({ ...readLabelled(tail, {}), fields });
    shapes.add(shape);
    return true;
  });
  lines.forEach(judge);
  const chains = judged.map((found) => found.chains);
  // While no proxy has sent one, it is taken to come first, as in nginx's `main`.
  const isFirstEmpty = chains.every(([first = ""]) => first === "" || first === "-");
  const chainAt = Math.max(placeOf(chains, isChain), isFirstEmpty ? 0 : -1);
  // Health checks and scanners ask for an address.
  const names = judged.map(({ values }) =>
    values.map(bareHost).map((value) => (isAddress(value) || value === CATCH_ALL ? "" : value)),
  );
  const timed = judged.flatMap(({ seconds, fields }) =>
    seconds.map((text) => ({ fields, time: Number.parseFloat(text) })),
  );
  const isInSeconds = !areImplausible(timed.map(({ time }) => time * SECOND)) && !mayBeMilliseconds(timed);
  return {
    hostFirst,
    chainAt,
    hostAt: placeOf(names, isSiteName),
    // Of two bare times, nothing says which is the total and which the upstream's.
    duration: judged.every(({ seconds }) => seconds.length < 2) && isInSeconds,
  };
}

/** The cells of what follows the user agent from `offset` on. Changing each value shows what it is for. */
export function outlineExtras(tail: string, offset: number, extras: Extras): Cell[] {
  const read = (text: string): Fields => {
    const fields: Fields = {};
    readExtras(text, fields, extras);
    return fields;
  };
  const { durationMs, ...others } = read(tail);
  return [...tail.matchAll(EXTRA)].map(({ 0: word, 3: quoted, 4: bare = "", index }) => {
    const value = quoted ?? bare;
    const end = index + word.length - (quoted === undefined ? 0 : 1);
    const start = end - value.length;
    const cell = { start: offset + start, end: offset + end };
    const readWith = (other: string): Fields => read(tail.slice(0, start) + other + tail.slice(end));
    if (!NUMBER.test(value)) {
      const withChain = { ...read(tail), forwardedFor: SOME_ADDRESS, plain: false };
      const holdsChain = quoted !== undefined && isDeepStrictEqual(readWith(SOME_ADDRESS), withChain);
      return { ...cell, role: holdsChain ? "chain" : "same" };
    }
    const { durationMs: changedMs, ...changed } = readWith(`7${value}`);
    if (!isDeepStrictEqual(changed, others)) return { ...cell, role: "same" };
    if (changedMs === durationMs) return { ...cell, role: "number" };
    return { ...cell, role: changedMs === toMilliseconds(`7${value}`, SECOND) ? "duration" : "same" };
  });
}

export function readExtras(tail: string, fields: Fields, extras: Extras): boolean {
  // A client can send an address as its Host, which must not pass for a forwarded one.
  if (extras.hostFirst && fields.host === undefined) {
    fields.host = fields.forwardedFor;
    fields.forwardedFor = undefined;
  }
  if (tail === "" || tail === '"-"') return true;
  fields.plain = false;
  const { chains, values, seconds, site } = readLabelled(tail, fields);
  const chain = chains[extras.chainAt];
  if (chain && isChain(chain)) fields.forwardedFor ??= chain;
  const host = values[extras.hostAt] ?? site;
  if (host !== undefined && isHostName(bareHost(host)) && (fields.host ?? CATCH_ALL) === CATCH_ALL)
    fields.host = bareHost(host);
  if (extras.duration && seconds.length === 1) fields.durationMs ??= toMilliseconds(seconds[0], SECOND);
  return true;
}
