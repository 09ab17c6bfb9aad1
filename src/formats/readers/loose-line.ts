// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// A combined line with fields added or moved between its time and its user agent.
import { undoBackslashes } from "../escapes.js";
import type { Fields } from "../fields.js";
import type { Reader } from "../format.js";
import { endsInAddress, isAddress, isAgent, isHostName, isReferer, isStatus, mostly } from "../shapes.js";
import { ESCAPED, hasOpenQuote, NO_CLIENT, NOT_ACCESS_LINE, readHead, type TailReader, TIME } from "./access-line.js";
import { EXTRA } from "./extras.js";
import { CUT_SHORT } from "./words.js";

/** Each counts from 0 among the fields of its kind, the request left out; -1 is none. */
export interface Places {
  /** Among the numbers, of which some may be dashes. */
  statusAt: number;
  bytesAt: number;
  /** Among the quoted values. */
  refererAt: number;
  agentAt: number;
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
  numbers: Word[];
  quoted: Word[];
  /** It starts as a combined line does: request, status, size. */
  isInOrder: boolean;
}

const MAX_WORDS = 60;
const HEAD = new RegExp(String.raw`^([^\0\]]{1,500}?) ${TIME} +`);
const REQUEST = new RegExp(`(?:^| )"((?:[A-Z]{3,20} [/*h])${ESCAPED})"(?= |$)`);
/** The place of a request that is not one, such as `"-"`, can only be the usual. */
const ANY_REQUEST = new RegExp(`^"(${ESCAPED})"(?= \\d{3} )`);
const MAX_BEFORE_REQUEST = 500;

export function cutLooseLine(line: string): LooseLine | undefined {
  const [start, head, time] = HEAD.exec(line) ?? [];
  if (start === undefined || head === undefined || time === undefined) return undefined;
  const rest = line.slice(start.length);
  const first = rest.slice(0, MAX_BEFORE_REQUEST).search(/(?:^| )"[A-Z]{3,20} [/*h]/);
  const request = first < 0 ? ANY_REQUEST.exec(rest) : REQUEST.exec(rest.slice(first));
  if (request === null || request.index > 0) return undefined;
  const after = rest.slice(Math.max(0, first) + request[0].length);
  if (hasOpenQuote(after)) return undefined;
  const found: LooseLine = {
    head,
    time,
    request: request[1] as string,
    words: [],
    numbers: [],
    quoted: [],
    isInOrder:
      /^(?:\(\d+ s\))?$/.test(rest.slice(0, Math.max(0, first))) && /^ (?:\d{3}|-) (?:\d+|-)(?: |$)/.test(after),
  };
  for (const { 0: text, 1: label, 2: longLabel, 3: quoted } of (rest.slice(0, Math.max(0, first)) + after).matchAll(
    EXTRA,
  )) {
    const word = { text, value: quoted ?? text };
    if (found.words.push(word) === MAX_WORDS) break;
    if ((label ?? longLabel) !== undefined) continue;
    if (quoted !== undefined) found.quoted.push(word);
    else if (/^(?:\d+|-)$/.test(text)) found.numbers.push(word);
  }
  return found;
}

/** For each place the values there that are not empty. */
function valuesByPlace(lines: LooseLine[], kind: "numbers" | "quoted"): string[][] {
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

/** The size follows the status, unless that number is the request's own size: 0 for every GET, beside one that is not. */
function findSize(lines: LooseLine[], statusAt: number, agentAt: number): number {
  const isBeforeAgent = (line: LooseLine, at: number): boolean =>
    distance(line, line.numbers[at], line.quoted[agentAt]) > 0;
  const gets = lines.filter(({ request }) => request.startsWith("GET "));
  const isSecond =
    gets.every((line) => line.numbers[statusAt + 1]?.value === "0" && isBeforeAgent(line, statusAt + 2)) &&
    gets.some(
      ({ numbers }) =>
        !/^(?:[13]|204|4[49])/.test(numbers[statusAt]?.value ?? "") && Number(numbers[statusAt + 2]?.value) > 0,
    );
  if (isSecond) return statusAt + 2;
  return agentAt < 0 || lines.some((line) => isBeforeAgent(line, statusAt + 1)) ? statusAt + 1 : -1;
}

function findPlaces(lines: LooseLine[]): Places {
  const isOfStatuses = (values: string[]): boolean =>
    mostly(values, isStatus) && values.some((value) => value.length === 3);
  const statusAt = valuesByPlace(lines, "numbers").findIndex(isOfStatuses);
  const headers = findHeaders(lines);
  return { statusAt, bytesAt: findSize(lines, statusAt, headers.agentAt), ...headers };
}

/** Undefined when the lines are plain common or combined ones, which have a faster reader. */
export function learnPlaces(texts: string[]): Places | undefined {
  const lines = texts.flatMap((text) => cutLooseLine(text) ?? []);
  if (lines.length === 0) return undefined;
  const places = findPlaces(lines);
  const isUsual = (line: LooseLine): boolean => {
    const agent = line.quoted[places.agentAt];
    // Status, size, and a referer that is quoted or a bare dash.
    const isAgentInPlace =
      distance(line, line.numbers[0], agent) === 3 && (places.agentAt === 1 || line.numbers[2]?.text === "-");
    return line.isInOrder && (agent === undefined || isAgentInPlace);
  };
  return places.statusAt < 0 || mostly(lines, isUsual) ? undefined : places;
}

/** Without `learnt`, each line is judged by itself. */
export function looseLineReader(learnt: Places | undefined, readTail: TailReader): Reader {
  return (text) => {
    const line = cutLooseLine(text);
    if (line === undefined) return NOT_ACCESS_LINE;
    const { statusAt, bytesAt, refererAt, agentAt } = learnt ?? findPlaces([line]);
    const taken = [line.numbers[statusAt], line.numbers[bytesAt], line.quoted[refererAt], line.quoted[agentAt]];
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
