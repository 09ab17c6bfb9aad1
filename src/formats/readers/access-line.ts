// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// The line that nginx, Apache and most other servers write: who, [when], "request", status, size, "referer", "agent".
import { undoBackslashes } from "../escapes.js";
import type { Fields } from "../fields.js";
import type { Reader } from "../format.js";
import { bareHost, isSiteName } from "../shapes.js";
import { WEEKDAY } from "../times.js";
import { CUT_SHORT } from "./words.js";

export const TIME = String.raw`\[((?:\d|${WEEKDAY})[^\]]{15,70})\]`;
const PRINTABLE = String.raw`[ !#-[\]-~]*`;
export const ESCAPED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;

/** Nearly every line: nothing in it needs unescaping, and its request is well formed. */
const PLAIN_LINE = new RegExp(
  String.raw`^([!-Z^-~]+) (?:- -|([ -Z^-~]*)) ${TIME} "([A-Z]+) (/[!#-[\]-~]*) (HTTP/[\d.]+)" (\d+) (\d+|-) "(${PRINTABLE})" "(${PRINTABLE})"(?: ([ -~]*))?$`,
);

function linePattern(request: string, referer: string, agent: string): RegExp {
  // Gandi puts `(0 s)` before the request, and Traefik writes a bare dash for an absent header.
  return new RegExp(
    String.raw`^((?:[^\0\]]|\](?! +")){1,2000}?) ${TIME} +(?:\(\d+ s\) )?"(${request})" (\d+|-) (\d+|-)(?: (?:"(${referer})"|(-)) (?:"(${agent})"|-))?(?: (.*))?$`,
    "s",
  );
}

const ESCAPED_LINE = linePattern(ESCAPED, ESCAPED, ESCAPED);
/** Traefik and old Varnish leave quotes as they came. */
const UNESCAPED_LINE = linePattern(
  String.raw`\w+ [^ ]+ HTTP/[\d.]+`,
  "[^ ]*",
  String.raw`[^\]]{0,2000}?(?="(?:$| (?:$|[\d"-])))`,
);

const IP = String.raw`(?:\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[\da-fA-F]{0,4}:[\da-fA-F]{0,4}:[\da-fA-F:.]{0,45}(?:\](?::\d+)?)?|unix:)`;
const ADDRESS = new RegExp(`^${IP}$`);
const HOST = /^(?:[\w-]+\.)+[A-Za-z][\w-]*(?::\d+)?$/;

/** Whether this is a forwarded chain. Only its end is judged, since a client can put anything before that. */
export function isChain(value: string): boolean {
  return ADDRESS.test(value.slice(value.lastIndexOf(",") + 1).trim());
}

/**
 * Reads what stands before the time: perhaps a virtual host, perhaps a forwarded chain, the peer, and two names. It
 * goes from the left because the last name is the client's to choose, spaces and all.
 */
export function readHead(head: string, fields: Fields): boolean {
  const words: string[] =
    head
      .replaceAll(", ", ",")
      .replace(/^([\w.-]+)\|/, "$1 ")
      .match(/"[^"]*"|[^ ]+/g) ?? [];
  const unquoted = (index: number): string => (words[index] ?? "").replace(/^"|"$/g, "");
  if (words.length > 3 && words[1] === "-" && HOST.test(unquoted(0)) && isChain(unquoted(2))) words.splice(1, 1);
  let at = 0;
  const mayBeHost = /^[\d.]+:(?:80|443)$/.test(unquoted(0)) || (isChain(unquoted(1)) && isChain(unquoted(2)));
  if (mayBeHost || !isChain(unquoted(0))) {
    if (isChain(unquoted(1)) || (words.length === 4 && words[2] === "-")) fields.host = bareHost(unquoted(at++));
    else if (words.length > 3 || /^[\d.]*$|\t/.test(unquoted(0))) return false;
  }
  if (words.length - at > 3 && isChain(unquoted(at + 1))) fields.forwardedFor = unquoted(at++);
  fields.peer = unquoted(at++);
  // OVH and WP Engine put the host where the first name would be.
  if (fields.host === undefined && HOST.test(unquoted(at))) fields.host = unquoted(at);
  // Others put it in the place of the second name, or after both.
  const site = fields.host === undefined ? words.slice(at).map(bareHost).find(isSiteName) : undefined;
  if (site !== undefined) fields.host = site;
  // An unquoted header that starts `66.249.66.1 - -` would otherwise pass for the peer. Old ingress-nginx has [peer].
  // A word that only ends in an address is where another line ran into this one.
  return !words.slice(at).some((word) => (word[0] !== "[" && isChain(word)) || /\d(?:\.\d{1,3}){3}$/.test(word));
}

/** The commonest heads, `peer - -` and `host peer - -`, without splitting them. */
function readPlainHead(first: string, rest: string | undefined, fields: Fields): boolean {
  if (rest === undefined && ADDRESS.test(first)) {
    fields.peer = first;
    return true;
  }
  if (rest?.endsWith(" - -") && ADDRESS.test(rest.slice(0, -4)) && HOST.test(first)) {
    fields.host = first;
    fields.peer = rest.slice(0, -4);
    return true;
  }
  return readHead(`${first} ${rest ?? "- -"}`, fields);
}

export function hasOpenQuote(tail: string): boolean {
  return tail.includes('"') && tail.replace(/\\./gs, "").split('"').length % 2 === 0;
}

export const NOT_ACCESS_LINE = "it is cut short, or not a common or combined log line";
export const NO_CLIENT = "it does not start with a client address";

/** Reads what follows the user agent into `fields`. False means that the line is not whole. */
export type TailReader = (tail: string, fields: Fields) => boolean;

function readPlainLine(parts: RegExpExecArray, readTail: TailReader): Fields | string {
  const fields: Fields = {
    time: parts[3],
    peer: undefined,
    forwardedFor: undefined,
    host: undefined,
    method: parts[4],
    url: parts[5],
    protocol: parts[6],
    status: parts[7],
    bytes: parts[8],
    durationMs: undefined,
    referer: parts[9],
    userAgent: parts[10],
    plain: true,
  };
  if (!readPlainHead(parts[1] as string, parts[2], fields)) return NO_CLIENT;
  return readTail(parts[11] ?? "", fields) ? fields : CUT_SHORT;
}

function readAnyLine(pattern: RegExp, line: string, readTail: TailReader): Fields | string {
  const parts = pattern.exec(line);
  if (parts === null) return NOT_ACCESS_LINE;
  const [, head = "", time, request = "", status, bytes, quotedReferer, dash, agent = "-", tail = ""] = parts;
  const referer = quotedReferer ?? dash;
  // Quotes after the size are headers that did not match, so this is no line of the common format.
  if (hasOpenQuote(tail) || (referer === undefined && /^"[^"]*"$|(?:^| )"[^"]*" "/.test(tail))) return NOT_ACCESS_LINE;
  const fields: Fields = { time, request: undoBackslashes(request), status, bytes };
  if (referer !== undefined) {
    fields.referer = undoBackslashes(referer);
    fields.userAgent = undoBackslashes(agent);
  }
  if (!readHead(head, fields)) return NO_CLIENT;
  return readTail(tail, fields) ? fields : CUT_SHORT;
}

export function accessLineReader(readTail: TailReader): Reader {
  return (line) => {
    const parts = PLAIN_LINE.exec(line);
    if (parts !== null && !hasOpenQuote(parts[11] ?? "")) return readPlainLine(parts, readTail);
    const logged = readAnyLine(ESCAPED_LINE, line, readTail);
    return logged === NOT_ACCESS_LINE ? readAnyLine(UNESCAPED_LINE, line, readTail) : logged;
  };
}

/** What follows the user agent, or undefined when this is not such a line. */
export function tailOf(line: string): string | undefined {
  let found: string | undefined;
  accessLineReader((tail) => {
    found = tail;
    return true;
  })(line);
  return found;
}
