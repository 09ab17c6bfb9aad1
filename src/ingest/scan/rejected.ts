// What is kept of a line that cannot be parsed. Two processes that write one log can splice a visitor's line into it.
import { isIP } from "node:net";
import type { ReadOptions } from "../../config/config.js";
import { identifyCrawler, namesCrawler, searchTokens } from "../../crawlers/catalogue.js";
import { createClientResolver } from "../../crawlers/client.js";
import type { Verifier } from "../../crawlers/verifier.js";
import { createTimeParser } from "../../formats/times.js";

const MAX_KEPT_LENGTH = 2000;
const LEFT_OUT = "[...]";

const ZONE = String.raw`(?: ?(?:Z|GMT|UTC|[+-]\d\d:?\d\d))?`;
const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?${ZONE}`;
const DATED = String.raw`(?:\d\d[/ -][A-Za-z]{3}[/ -]\d{4}[: ]|\d{4}[-/]\d\d[-/]\d\d[T \t])${CLOCK}`;
/** Any long number could pass for an epoch, so one counts only where a time would stand. */
const EPOCH = String.raw`(?<=^|(?:time|stamp|\bts|date)\w{0,9}"?[:=] ?"?)\d{10,19}(?:\.\d+)?`;
const TIME = new RegExp(`${DATED}|${EPOCH}`, "i");

/** With whatever digits a splice has joined to it. Browsers' versions look like addresses. */
const ADDRESS =
  /(?<![\d.]|(?:Chrome|CriOS|Edg|OPR|Version)\/)\d+(?:\.\d+){3,}|(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}(?![\d.])/gi;

/** After a search token: the usual end of a whole user agent, or else only the end of the name. */
const REST_OF_AGENT = /^(?:[\w-]*\/[\d.]{1,4}(?:; \+https?:[\w./-]+\))?"|bot)?/;

/** What one request has only once: its request line, protocol, browser, time, and the start of an access line. */
const ONCE = [
  /\b[A-Z]{3,7} \//g,
  / HTTP\/\d/g,
  /Mozilla\//g,
  /\[\d\d\/\w{3}\/\d{4}/g,
  /(?:\.\d+\.\d+\.\d+|:[\da-f]*:[\da-f]+) - /g,
  /\d\t\d\d:\d\d:/g,
];

function holdsOneRequest(text: string): boolean {
  const opening = /^\{\s*"[^"]+"\s*:|^\w+[=:](?=\D)/.exec(text)?.[0];
  const opensTwice = opening !== undefined && text.includes(opening, 1);
  return !opensTwice && ONCE.every((pattern) => (text.match(pattern)?.length ?? 0) < 2);
}

/** The user agent of a line that is in order up to it. Had such a line parsed, it would be stored as a request. */
function intactAgentIn(line: string): string {
  try {
    return JSON.stringify(JSON.parse(line));
  } catch {
    return /^[^"]*"[A-Z]+ [^ "]+ HTTP\/[\d.]+" \d{3} \S+ "[^"]*" "([^"]*)/.exec(line)?.[1] ?? "";
  }
}

/** Reads what can be read of lines that their format does not fit. Lines have one character for each byte. */
export class UnparsedLines {
  private readonly parseTime: ReturnType<typeof createTimeParser>;
  private readonly resolveClient: ReturnType<typeof createClientResolver>;

  constructor(
    private readonly options: ReadOptions,
    private readonly verifier: Verifier,
  ) {
    this.parseTime = createTimeParser(options.logTimezone);
    this.resolveClient = createClientResolver(options.trustProxy ?? []);
  }

  /** What may be stored of a line, and the time in it. */
  salvage(line: string): { line: string; time: number | null } {
    const part = this.crawlersPart(line);
    return { line: part, time: this.timeIn(part) ?? this.timeIn(line) };
  }

  private timeIn(line: string): number | null {
    const time = this.parseTime(TIME.exec(line.slice(0, 4 * MAX_KEPT_LENGTH))?.[0].replace("\t", " "));
    return Number.isNaN(time) ? null : time;
  }

  hasCrawlersAddress(line: string): boolean {
    return this.addressesIn(line.slice(0, MAX_KEPT_LENGTH)).crawlers >= 0;
  }

  /** The part of the line that is surely the crawler's, without anybody else's address. */
  private crawlersPart(whole: string): string {
    const line = whole.slice(0, MAX_KEPT_LENGTH);
    const { crawlers: address, strangers } = this.addressesIn(line);
    // Beside the crawler's own address, another is a proxy's, unless an access line starts with it. Without the
    // crawler's, it is an impostor's or, if the line is broken before the user agent, perhaps a visitor's.
    const hasOneClient = strangers.length === 1 && isIP(line.slice(strangers[0]?.start, strangers[0]?.end)) !== 0;
    const isSound =
      address >= 0
        ? !strangers.some(({ end }) => end > address && line.startsWith(" - ", end))
        : strangers.length === 0
          ? this.isNamedIn(line)
          : hasOneClient && this.isNamedIn(intactAgentIn(line));
    if (isSound && holdsOneRequest(line)) {
      if (address < 0) return line;
      return strangers.reduceRight((text, { start, end }) => text.slice(0, start) + LEFT_OUT + text.slice(end), line);
    }
    for (const end of this.endsOfNames(line)) {
      for (const start of address > 0 && address < end ? [0, address] : [0]) {
        const part = line.slice(start, end);
        const hasStranger = strangers.some((stranger) => stranger.start >= start && stranger.start < end);
        if (hasStranger || !holdsOneRequest(part) || !this.isNamedIn(part)) continue;
        return `${start > 0 ? LEFT_OUT : ""}${part}${end < line.length ? LEFT_OUT : ""}`;
      }
    }
    const shape = line.replace(/[a-z\x80-\xff]/gi, "x").replace(/\d/g, "0");
    return `${identifyCrawler(whole, this.options)?.name ?? "A crawler"}, in a line like: ${shape}`;
  }

  private isNamedIn(text: string): boolean {
    return namesCrawler(text, this.options);
  }

  /** Where the first few words that may be a crawler's name end. */
  private endsOfNames(line: string): number[] {
    const lower = line.toLowerCase();
    return searchTokens(this.options).flatMap((token) => {
      const ends: number[] = [];
      for (let at = lower.indexOf(token); at >= 0 && ends.length < 4; at = lower.indexOf(token, at + 1)) {
        ends.push(at + token.length + (REST_OF_AGENT.exec(lower.slice(at + token.length))?.[0].length ?? 0));
      }
      return ends;
    });
  }

  /** Where the first address that a crawler uses starts, or -1, and where the public addresses of others stand. */
  private addressesIn(line: string): { crawlers: number; strangers: { start: number; end: number }[] } {
    const isCrawlers = (ip: string): boolean => {
      if (this.verifier.classOf(ip) !== undefined) return true;
      const claimed = identifyCrawler(line, this.options);
      return claimed !== undefined && (this.verifier.verifiedUntil(ip, claimed.class) ?? 0) > 0;
    };
    let crawlers = -1;
    const strangers: { start: number; end: number }[] = [];
    for (const { 0: text, index: start } of line.matchAll(ADDRESS)) {
      const end = start + text.length;
      const joined = isIP(text) === 0 ? /\d{1,3}(?:\.\d{1,3}){3}$/.exec(text)?.[0] : undefined;
      if (joined === undefined && isIP(text) === 0) continue;
      const own = (joined ? [joined, joined.slice(1), joined.slice(2)] : [text]).find(
        (ip) => isIP(ip) && isCrawlers(ip),
      );
      if (own !== undefined && crawlers < 0) crawlers = end - own.length;
      if (joined || (own === undefined && this.resolveClient(text, null).judgeable)) strangers.push({ start, end });
    }
    return { crawlers, strangers };
  }
}
