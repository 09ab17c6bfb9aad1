// The columns whose values could be a field's, for logs whose names we do not know. Words in a name narrow them down.
import { METHODS } from "node:http";
import {
  endsInAddress,
  isAgent,
  isFileName,
  isReferer,
  isRequestLine,
  isSiteName,
  isStatus,
  isTarget,
  mostly,
} from "../shapes.js";
import { createTimeParser } from "../times.js";
import type { FoundColumn } from "./columns.js";
import type { Field } from "./names.js";
import { dateOrderOf, standardTime } from "./values.js";

interface Signs {
  shape(text: string): boolean;
  /** The share of values that must have the shape. A client writes some fields, and leaves them empty. */
  share?: number;
  /** Words for it, and words against. */
  for: RegExp;
  against?: RegExp;
  /** Too many things have this shape for it to count without a word. */
  needsWord?: true;
}

const parseTime = createTimeParser();

function isTime(text: string): boolean {
  return !Number.isNaN(parseTime(standardTime(text, dateOrderOf(text) === "ambiguous" ? "day-first" : undefined)));
}

const word = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?: |$)`);

/** What is about another hop, or about the machines. */
const ELSEWHERE = word(
  String.raw`up|upstream\w*|backend|origin|target|kubernetes|k8s|container|pod|cloud|geo\w*|ecs|beat|observer|labels`,
);
const FORWARDED = String.raw`\w*forward\w*|xff|fwd|real|true|connecting`;

/** In the order in which they are sought, since a column serves one field. */
export const SIGNS: Partial<Record<Field, Signs>> = {
  request: { shape: isRequestLine, share: 0.5, for: word("req|request|line") },
  url: {
    shape: (text) => isTarget(text) && !isFileName(text),
    share: 0.5,
    for: word(String.raw`\w*(?:ur[il]|path)|page|resource|req|request`),
    against: word(String.raw`ref\w*|redirect\w*|location|file\w*|log|source|root|script|route|next|from`),
  },
  clock: { shape: (text) => /^\d\d?:\d\d:\d\d(?:[.,]\d+)?$/.test(text), for: word("time|t") },
  time: {
    shape: (text) => isTime(text) || (text.length <= 10 && isTime(`${text} 00:00`)),
    for: word(String.raw`\w*(?:time|stamp|date)|ts|t|start\w*|when`),
    against: word("end|ended|received?|ingest\\w*|observed|id|offset|expires|modified|bytes|size|inode"),
  },
  forwardedFor: { shape: endsInAddress, share: 0.5, for: word(FORWARDED), needsWord: true },
  peer: {
    shape: endsInAddress,
    share: 0.5,
    for: word(String.raw`c|cli\w*|remote\w*|peer|src\w*|source|visitor|user|caller|from`),
    against: word(String.raw`s|serv\w+|srv|local|de?st\w*|edge|node|lb|proxy|listen\w*|version|host ip|${FORWARDED}`),
  },
  status: {
    shape: isStatus,
    share: 0.9,
    for: word(String.raw`\w*status|code|sc|st|res\w*|rc`),
    against: word(String.raw`\w*(?:bytes?|size|len|length|port|time|ttfb|duration|latency)|ms|pid|id|age|count|level`),
  },
  userAgent: {
    shape: isAgent,
    share: 0.001,
    for: word(String.raw`ua|\w*agent|browser`),
    against: word("server|name|version|tag|logger|stream"),
  },
  method: { shape: (text) => METHODS.includes(text), share: 0.5, for: word(String.raw`\w*method|verb`) },
  protocol: { shape: (text) => /^HTTP\/[\d.]+$/.test(text), share: 0.5, for: word(String.raw`proto\w*|version`) },
  host: {
    shape: isSiteName,
    share: 0.5,
    for: word(String.raw`\w*host|host\w*|domain|site|authority`),
    against: word(
      String.raw`ref\w*|remote|client(?! request)|src|source|user|node|machine|computer|instance|tag|logger|bucket|isp|dns|ptr|agent|^host$`,
    ),
  },
  referer: { shape: isReferer, share: 0.5, for: word(String.raw`ref\w*|r|from`), needsWord: true },
  query: {
    shape: (text) => text.includes("="),
    share: 0.5,
    for: word(String.raw`\w*query\w*|qs|args`),
    against: word("ref\\w*|sql|db"),
    needsWord: true,
  },
  bytes: {
    shape: (text) => /^\d+$/.test(text),
    for: word(String.raw`\w*(?:bytes?|size|length)|len`),
    against: word(String.raw`in|cs|rx|req\w*|rec\w*|rcvd|read|headers?|file|object|offset`),
    needsWord: true,
  },
  contentType: {
    shape: (text) => /^(?:text|image|application|audio|video|font)\//.test(text),
    for: word(String.raw`\w*type|mime|ct`),
    against: word(String.raw`req\w*|cs|accept`),
    needsWord: true,
  },
};

/** Each narrows the candidates, unless it would leave none. */
function preferences(field: Field, signs: Signs): ((column: FoundColumn) => boolean)[] {
  const general = [({ isOutside }: FoundColumn) => !isOutside, ({ words }: FoundColumn) => signs.for.test(words)];
  // A day alone is the last choice, since it needs the time of day from another column.
  if (field === "time")
    return [({ texts }) => texts.every(isTime), ...general, ({ texts }) => texts.every((text) => !/^\d+$/.test(text))];
  if (field === "userAgent") return [...general, ({ texts }) => mostly(texts, isAgent)];
  // Unlike a referer, a URL is never empty, and is mostly a bare path.
  if (field === "url")
    return [
      ...general,
      ({ texts, values }) => texts.length === values.length,
      ({ texts }) => texts.some((text) => text[0] === "/"),
      ({ texts }) => texts.some((text) => text.includes("?")),
    ];
  return general;
}

/** One column when the values settle it; several when they leave a doubt. */
export function columnsShaped(field: Field, free: FoundColumn[], records: number): FoundColumn[] {
  const signs = SIGNS[field];
  if (signs === undefined) return [];
  const { shape, share = 1, against, needsWord } = signs;
  let candidates = free.filter(({ texts, words, label, isOutside }) => {
    if (
      ELSEWHERE.test(words) ||
      against?.test(words) ||
      (needsWord && !signs.for.test(words)) ||
      (isOutside && field !== "time")
    )
      return false;
    const isCommon = needsWord || field === "userAgent" || texts.length * 2 >= records;
    // A counter that stays at 0 is no status.
    const isAllZero = field === "status" && mostly(texts, (text) => Number(text) === 0);
    if (/(?:^|\.)host\./.test(label) || (words === "hostname" && free.some((other) => other.words === "pid")))
      return false;
    // A server's name and version have the same shape.
    if (field === "userAgent" && !signs.for.test(words) && !texts.some((text) => /mozilla|bot/i.test(text)))
      return false;
    // Scanners send a bare name as their referer, which unlike a host is often empty.
    if (field === "host" && !signs.for.test(words) && (texts.length < records || texts.some(isReferer))) return false;
    return texts.length > 0 && isCommon && !isAllZero && texts.filter(shape).length >= texts.length * share;
  });
  for (const isPreferred of preferences(field, signs)) {
    if (candidates.some(isPreferred)) candidates = candidates.filter(isPreferred);
  }
  // Columns that agree throughout are as good as one.
  const valuesOf = ({ texts }: FoundColumn): string =>
    (field === "time"
      ? texts.map((text) => Math.floor(parseTime(standardTime(text, "day-first")) / 1000))
      : texts
    ).join();
  return candidates.filter(
    (column, at) => candidates.findIndex((other) => valuesOf(other) === valuesOf(column)) === at,
  );
}
