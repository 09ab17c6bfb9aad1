// robots.txt as Google reads it: RFC 9309, with the leniency of Google's own parser.
import { toUrl } from "../formats/escapes.js";

/** Google ignores whatever follows. */
export const MAX_ROBOTS_BYTES = 500 * 1024;

export interface RobotsRule {
  allow: boolean;
  /** With non-ASCII bytes and escapes as upper-case %HH. */
  pattern: string;
  /** The rule as written, and where. */
  text: string;
  line: number;
}

/** The rules by lower-case user-agent token. A token whose group has no rules is there too, and allows everything. */
export type Robots = Map<string, RobotsRule[][]>;

/** A missing colon is forgiven where the line has just two words. */
const FIELD = /^([^:]+):(.*)$|^([^ \t]+)[ \t]+([^ \t]+)$/s;
const USER_AGENT = /^user[- ]?agent/i;
const ALLOW = /^allow/i;
const DISALLOW = /^(?:diss?all?ow|diasllow|disallaw)/i;

/** These obey only a group that names them. */
const IGNORES_WILDCARD = /^(?:adsbot|mediapartners|apis)-/;
const IGNORES_ROBOTS = ["google-safety", "googleweblight"];

/** The groups that a crawler obeys when it has none of its own. */
const FALLBACKS: [crawler: RegExp, tokens: string[]][] = [
  [/^googlebot|^google-(?:inspectiontool|cloudvertexbot)$/, ["googlebot"]],
  [/^googleother-/, ["googleother"]],
  [/^google-favicon$/, ["googlebot-image", "googlebot"]],
  [/^adsbot-google-mobile-apps$/, ["adsbot-google"]],
  [/^applebot$/, ["googlebot"]],
  [/^yandexbot$/, ["yandex"]],
];

export function upperCaseEscapes(url: string): string {
  return url.includes("%") ? url.replace(/%[\da-f]{2}/gi, (escaped) => escaped.toUpperCase()) : url;
}

/** Only ASCII space goes: in bytes, 0xA0 is the second half of a letter such as à. */
function trim(bytes: string): string {
  let start = 0;
  let end = bytes.length;
  while (start < end && bytes.charAt(start) <= " ") start++;
  while (end > start && bytes.charAt(end - 1) <= " ") end--;
  return bytes.slice(start, end);
}

function rulesOf(allow: boolean, value: string, line: number): RobotsRule[] {
  const pattern = upperCaseEscapes(toUrl(value));
  const rule = { allow, pattern, text: `${allow ? "Allow" : "Disallow"}: ${pattern}`, line };
  const slash = pattern.lastIndexOf("/");
  // To allow a folder's index.html is to allow the folder's own URL.
  if (allow && pattern.startsWith("/index.htm", slash))
    return [rule, { ...rule, pattern: `${pattern.slice(0, slash)}/$` }];
  return pattern === "" ? [] : [rule];
}

export function parseRobots(bytes: Buffer): Robots {
  const robots: Robots = new Map();
  const text = bytes.toString("latin1", 0, MAX_ROBOTS_BYTES).replace(/^\xef(?:\xbb\xbf?)?/, "");
  let group: RobotsRule[] = [];
  // Only a rule ends a run of user-agent lines. Crawl-delay, Sitemap and blank lines do not.
  let hasRules = true;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const field = FIELD.exec(trim(line.split("#", 1)[0] ?? ""));
    const key = field?.[1] ?? field?.[3] ?? "";
    const value = trim(field?.[2] ?? field?.[4] ?? "");
    if (USER_AGENT.test(key)) {
      if (hasRules) group = [];
      hasRules = false;
      const token = /^\*(?=\s|$)|^[a-z_-]*/.exec(value.toLowerCase())?.[0] ?? "";
      const groups = robots.get(token) ?? [];
      if (groups.at(-1) !== group) groups.push(group);
      robots.set(token, groups);
    } else if (ALLOW.test(key) || DISALLOW.test(key)) {
      hasRules = true;
      group.push(...rulesOf(ALLOW.test(key), value, index + 1));
    }
  }
  return robots;
}

/** The user-agent tokens that a crawler of the catalogue obeys, most specific first. */
function tokensOf(crawler: string): string[] {
  const name = crawler.toLowerCase().replaceAll(" ", "-");
  if (IGNORES_ROBOTS.includes(name)) return [];
  // A group's name is cut at its first space or digit, so `User-agent: MJ12bot` names `mj`.
  const cut = /^[a-z_-]+/.exec(crawler.toLowerCase())?.[0] ?? name;
  const own = /^googlebot-(?:smartphone|desktop)$/.test(name) ? [] : name.startsWith("google") ? [name] : [cut];
  const fallbacks = FALLBACKS.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  return [...own, ...fallbacks, ...(IGNORES_WILDCARD.test(name) ? [] : ["*"])];
}

/** Takes the first place for each piece between wildcards, which never needs to go back as a regular expression may. */
function compile(pattern: string): (url: string) => boolean {
  const anchored = pattern.endsWith("$");
  const [start = "", ...pieces] = (anchored ? pattern.slice(0, -1) : pattern).split("*");
  if (anchored && pieces.length === 0) return (url) => url === start;
  const end = anchored ? (pieces.pop() ?? "") : "";
  return (url) => {
    if (!url.startsWith(start)) return false;
    let position = start.length;
    for (const piece of pieces) {
      const found = url.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return url.length - end.length >= position && url.endsWith(end);
  };
}

function folderOf(text: string): string {
  return /^\/[^/*]*\//.exec(text)?.[0] ?? "";
}

/** Gives the rule that decides a path and query for one crawler, or undefined when none applies and it is allowed. */
export function createRobotsMatcher(robots: Robots, crawler: string): (url: string) => RobotsRule | undefined {
  const token = tokensOf(crawler).find((name) => robots.has(name));
  const rules = (token === undefined ? [] : (robots.get(token) ?? []))
    .flat()
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
  // A file can hold thousands of rules, of which a URL need only meet those for its own folder and for any.
  const byFolder = new Map<string, { rank: number; matches: (url: string) => boolean }[]>();
  for (const [rank, { pattern }] of rules.entries()) {
    const sameFolder = byFolder.get(folderOf(pattern)) ?? [];
    sameFolder.push({ rank, matches: compile(pattern) });
    byFolder.set(folderOf(pattern), sameFolder);
  }
  return (logged) => {
    if (logged === "/robots.txt") return undefined;
    const url = upperCaseEscapes(logged);
    const best = (folder: string): number =>
      byFolder.get(folder)?.find(({ matches }) => matches(url))?.rank ?? rules.length;
    const folder = folderOf(url);
    return rules[Math.min(best(""), folder === "" ? rules.length : best(folder))];
  };
}
