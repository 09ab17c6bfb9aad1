// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// A combined line with fields added or moved before its user agent.
import { undoBackslashes } from "../escapes.js";
import type { Fields } from "../fields.js";
import type { Reader } from "../format.js";
import { endsInAddress, isAddress, isAgent, isHostName, isReferer, isStatus, mostly } from "../shapes.js";
import { ISO_TIME } from "../times.js";
import { ESCAPED, hasOpenQuote, NO_CLIENT, NOT_ACCESS_LINE, readHead, type TailReader, TIME } from "./access-line.js";
import { EXTRA } from "./extras.js";
import { CUT_SHORT } from "./words.js";

/** Each counts from 0, the request left out; -1 is none. */
export interface Places {
  /** Among all the words. */
  statusAt: number;
  bytesAt: number;
  /** Among the quoted ones, since a bare value before them can be several words. */
  refererAt: number;
  agentAt: number;
  /** Another number stands beside the one taken for the size. */
  isSizeInDoubt?: true;
}

interface Word {
  /** As logged, and without its quotes. */
  text: string;
  value: string;
}

interface LooseLine {
  head: string;
  time: string;
  request: string;
  words: Word[];
  quoted: Word[];
  /** How many of the words stand before the request. */
  requestAt: number;
}

const MAX_WORDS = 60;
const MAX_BEFORE_REQUEST = 500;
const HEAD = new RegExp(String.raw`^([^\0\]]{1,500}?) ${TIME} +(?:\(\d+ s\) )?`);
const HEAD_WITHOUT_BRACKETS = new RegExp(String.raw`^([^\0[\]"]{1,500}?) (${ISO_TIME}) +`);
/** The time, perhaps the host, and the client. With a second address, nothing says which is the client's. */
const TIME_FIRST = new RegExp(
  String.raw`^(?:${TIME}|(${ISO_TIME})) (?:- )?((?:[\w.-]{1,255}\.[a-z]{2,20} )?[\da-f.:]{3,45}) (?![^"]{0,500}(?:\d\.\d+\.\d+\.\d|:[\da-f]*:))`,
);
const REQUEST_START = /(?<=^| )"[A-Z]{3,20} [/*h]/;
/** Vesta and Hestia keep nginx's oldest `main` format, which quotes the status instead. */
const REQUEST = new RegExp(String.raw`^(?:"(${ESCAPED})"|([A-Z]{3,20} [^ ]+ HTTP/[\d.]+))(?= |$)`);
/** Two lines that ran together would give a visitor's address and URL to a crawler's user agent. */
const ANOTHER_LINE = /\[\d\d\/[^/]{3,20}\/\d{4}:|"[A-Z]{3,20} [/*h]| HTTP\/\d[.\d]*(?:" | ")\d{3}\b/;

function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: whole, 1: label, 2: longLabel, 3: quoted } of text.matchAll(EXTRA)) {
    const value = (label ?? longLabel) === undefined ? (quoted ?? whole) : whole;
    if (words.push({ text: whole, value }) === MAX_WORDS) break;
  }
  return words;
}

/** The start of a line, and in it who asked and when. */
function cutStart(line: string): (string | undefined)[] {
  const [start, inBrackets, time = inBrackets, client = ""] = TIME_FIRST.exec(line) ?? [];
  if (isAddress(client.slice(client.indexOf(" ") + 1))) return [start, `${client} - -`, time];
  return HEAD.exec(line) ?? HEAD_WITHOUT_BRACKETS.exec(line) ?? [];
}

export function cutLooseLine(line: string): LooseLine | undefined {
  const [start, head, time] = cutStart(line);
  if (start === undefined || head === undefined || time === undefined) return undefined;
  const rest = line.slice(start.length);
  // A request that is not one, such as "-", can only be found in its usual place.
  const before = rest.slice(0, Math.max(0, rest.slice(0, MAX_BEFORE_REQUEST).search(REQUEST_START)));
  const [logged, inQuotes, request = inQuotes] = REQUEST.exec(rest.slice(before.length)) ?? [];
  if (logged === undefined || request === undefined) return undefined;
  const after = rest.slice(before.length + logged.length);
  if (hasOpenQuote(after) || ANOTHER_LINE.test(before + after)) return undefined;
  const first = wordsOf(before);
  const words = [...first, ...wordsOf(after)];
  return {
    head,
    time,
    request,
    words,
    quoted: words.filter(({ text, value }) => text !== value),
    requestAt: first.length,
  };
}

/** For each place the values there that are not empty. */
function valuesByPlace(lines: LooseLine[], kind: "words" | "quoted"): string[][] {
  const width = Math.max(...lines.map((line) => line[kind].length));
  return Array.from({ length: width }, (_, at) =>
    lines.flatMap((line) => line[kind][at]?.value ?? []).filter((value) => value !== "-" && value !== ""),
  );
}

/** How many words the second stands after the first. */
function distance({ words }: LooseLine, first: Word | undefined, second: Word | undefined): number {
  return first === undefined || second === undefined ? Number.NaN : words.indexOf(second) - words.indexOf(first);
}

function findHeaders(lines: LooseLine[]): Pick<Places, "refererAt" | "agentAt"> {
  const places = valuesByPlace(lines, "quoted");
  // A scanner can fill the first lines with any headers, so the likeliest place wins however few values speak for it.
  const agents = places.map((values) => values.filter(isAgent).length);
  const most = Math.max(0, ...agents);
  // While no client has sent one, it is the second of the first two that stand together.
  const [first] = lines as [LooseLine];
  const paired = first.quoted.findIndex(
    (word, at) => places[at]?.length === 0 && distance(first, first.quoted[at - 1], word) === 1,
  );
  const agentAt = most === 0 ? paired : (agents[1] ?? 0) * 2 > most ? 1 : agents.indexOf(most);
  const elsewhere = places.findIndex((values) => mostly(values, isReferer));
  const before = places[agentAt - 1];
  const isJustBefore =
    before !== undefined && (before.some(isReferer) || (elsewhere < 0 && !mostly(before, endsInAddress)));
  return { agentAt, refererAt: isJustBefore ? agentAt - 1 : elsewhere };
}

/**
 * The first whole number after the status, unless that is the upstream's status, or the request's own size: 0 for every
 * GET that got a body.
 */
function findSize(
  lines: LooseLine[],
  places: string[][],
  statusAt: number,
  agentAt: number,
): Pick<Places, "bytesAt" | "isSizeInDoubt"> {
  const isBeforeAgent = (at: number): boolean =>
    agentAt < 0 || lines.some((line) => distance(line, line.words[at], line.quoted[agentAt]) > 0);
  const isNumber = (text: string): boolean => /^\d+$/.test(text);
  const repeatsStatus = (at: number): boolean =>
    mostly(lines, ({ words }) => words[at]?.text === words[statusAt]?.text);
  const [sizeAt = -1, nextAt] = places.flatMap((values, at) =>
    at > statusAt &&
    isBeforeAgent(at) &&
    !repeatsStatus(at) &&
    (mostly(values, isNumber) || (at === statusAt + 1 && values.length === 0))
      ? at
      : [],
  );
  const answered = lines.filter(
    ({ request, words }) => request.startsWith("GET ") && !/^(?:[13]|204|4[49])/.test(words[statusAt]?.value ?? ""),
  );
  const isSecond =
    agentAt >= 0 &&
    isBeforeAgent(sizeAt + 1) &&
    answered.every(({ words }) => words[sizeAt]?.value === "0") &&
    answered.some(({ words }) => /^[1-9]\d*$/.test(words[sizeAt + 1]?.value ?? ""));
  if (isSecond) return { bytesAt: sizeAt + 1 };
  return { bytesAt: sizeAt, ...(agentAt >= 0 && nextAt === sizeAt + 1 && { isSizeInDoubt: true }) };
}

function findPlaces(lines: LooseLine[]): Places {
  const places = valuesByPlace(lines, "words");
  const [{ requestAt }] = lines as [LooseLine];
  // It follows the request, unless another place has statuses more often: a port or a length can look like one.
  const scores = places.map(
    (values) => values.filter((value) => value.length === 3 && isStatus(value)).length / (values.length || 1),
  );
  const best = Math.max(...scores);
  const isNext = mostly(places[requestAt] ?? [], (value) => /^\d{3}$/.test(value));
  const statusAt =
    isNext && (best < 0.5 || (scores[requestAt] ?? 0) >= best - 0.2)
      ? requestAt
      : best < 0.5
        ? -1
        : scores.indexOf(best);
  const headers = findHeaders(lines);
  return { statusAt, ...findSize(lines, places, statusAt, headers.agentAt), ...headers };
}

/** Undefined when the lines are plain common or combined ones, which have a faster reader. */
export function learnPlaces(texts: string[]): Places | undefined {
  const lines = texts.flatMap((text) => cutLooseLine(text) ?? []);
  if (lines.length === 0) return undefined;
  const places = findPlaces(lines);
  // Status, size, a referer that is quoted or a bare dash, and the agent.
  const isUsual = ({ words, quoted, requestAt }: LooseLine): boolean => {
    const [status, size, referer, agent] = words;
    const hasNumbers = requestAt === 0 && /^(?:\d{3}|-) (?:\d+|-)$/.test(`${status?.text} ${size?.text}`);
    const logged = quoted[places.agentAt];
    return (
      hasNumbers && (logged === undefined || (logged === agent && (places.agentAt === 1 || referer?.text === "-")))
    );
  };
  return places.statusAt < 0 || mostly(lines, isUsual) ? undefined : places;
}

/** Without `learnt`, each line is judged by itself. */
export function looseLineReader(learnt: Places | undefined, readTail: TailReader): Reader {
  return (text) => {
    const line = cutLooseLine(text);
    if (line === undefined) return NOT_ACCESS_LINE;
    const { statusAt, bytesAt, refererAt, agentAt } = learnt ?? findPlaces([line]);
    const taken = [line.words[statusAt], line.words[bytesAt], line.quoted[refererAt], line.quoted[agentAt]];
    const [status, bytes, referer, agent] = taken.map((word) => word && undoBackslashes(word.value));
    const endsAtReferer = learnt === undefined && line.quoted.length === 1 && line.words.at(-1) === line.quoted[0];
    if (status === undefined || (agent === undefined && (agentAt >= 0 || endsAtReferer))) return CUT_SHORT;
    const fields: Fields = { time: line.time, request: undoBackslashes(line.request), status, bytes, referer };
    if (agent !== undefined) fields.userAgent = agent;
    const rest = line.words.filter((word) => !taken.includes(word));
    // Cloud Foundry's router starts with the host alone, and has the peer after the agent.
    const [, host = ""] = /^(\S+) -$/.exec(line.head) ?? [];
    const peer = isHostName(host) ? rest.find(({ value }) => isAddress(value)) : undefined;
    if (peer !== undefined) Object.assign(fields, { host, peer: peer.value });
    else if (!readHead(line.head, fields)) return NO_CLIENT;
    const tail = rest.filter((word) => word !== peer).map((word) => word.text);
    return readTail(tail.join(" "), fields) ? fields : CUT_SHORT;
  };
}
