// A joined file's URLs and dates, in the form that the logs have.
import { upperCaseEscapes } from "../../crawlers/robots.js";
import { toUrl } from "../../formats/escapes.js";
import { isoTime } from "../../time.js";

/** One entry as a file spells it. */
export interface SitemapEntry {
  loc: string;
  lastmod?: string;
  /** It names another sitemap, not a page. */
  isSitemap?: boolean;
}

export interface ListedUrl {
  /** Null when only a path was given. */
  host: string | null;
  /** Path and query. */
  url: string;
}

/** The protocol allows 2,048. */
const MAX_URL_LENGTH = 16_384;

/** People leave the scheme out, so a host with a path after it will do. */
const URL_PARTS = /^(?:(?:https?:)?\/\/([^/?#\s]+)|((?:[\w-]+\.)+[a-z]{2,})(?=\/)|(?=\/))([^#]*)/i;

const ISO_TIME = /^(\d{4}(?:[-/]\d\d){0,2})(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;
const MAIL_TIME = /^(?:\w{3}, )?\d\d? [a-z]{3,9} \d{4}(?: \d\d:\d\d(?::\d\d)?)?( [a-z]{1,3}| [+-]\d{4})?$/i;

let last = { authority: "", host: "" };

function hostOf(authority: string): string {
  if (authority !== last.authority) {
    const url = `http://${authority}`;
    last = { authority, host: URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : "" };
  }
  return last.host;
}

/** Undefined for what is no web address. */
export function toListedUrl(text: string): ListedUrl | undefined {
  const parts = text.length > MAX_URL_LENGTH ? null : URL_PARTS.exec(text.trim());
  // U+FFFD stands for bytes that were not UTF-8, so the URL is not known.
  if (parts === null || text.includes("\uFFFD")) return undefined;
  const authority = parts[1] ?? parts[2];
  const host = authority === undefined ? null : hostOf(authority);
  if (host === "") return undefined;
  const rest = (parts[3] ?? "").replace(/[\t\n\r]/g, "");
  const escaped = /[^!-~]/.test(rest) ? toUrl(Buffer.from(rest).toString("latin1")).replaceAll(" ", "%20") : rest;
  // A log keeps no question mark before an empty query.
  const url = upperCaseEscapes(escaped.indexOf("?") === escaped.length - 1 ? escaped.slice(0, -1) : escaped);
  return { host, url: url.startsWith("/") ? url : `/${url}` };
}

export function isListedUrl(text: string): boolean {
  return toListedUrl(text) !== undefined;
}

/** Null when none is given. */
export function schemeOf(text: string): string | null {
  return /^https?(?=:)/i.exec(text)?.[0].toLowerCase() ?? null;
}

/** A W3C date or a feed's, in ISO 8601; UTC unless it says otherwise. Null for any other, such as 01/02/2026. */
export function toLastmod(text: string): string | null {
  const iso = ISO_TIME.exec(text);
  const mail = iso ? null : MAIL_TIME.exec(text);
  let time = Number.NaN;
  if (iso)
    time = Date.parse(
      `${iso[1]?.replaceAll("/", "-")}T${iso[2] ?? "00:00"}${/^[+-]/.test(iso[3] ?? "") ? iso[3] : "Z"}`,
    );
  else if (mail) time = Date.parse(mail[1] ? text : `${text} GMT`);
  // Generators write the year 0001 or 1970 for "unknown".
  return time > Date.UTC(1990) && time < Date.UTC(9999) ? isoTime(time) : null;
}
