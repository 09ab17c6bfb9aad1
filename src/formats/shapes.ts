// What the values of a request look like, for logs that do not say which is which.
import { STATUS_CODES } from "node:http";
import { isIP } from "node:net";

/** With or without a port. */
export function isAddress(text: string): boolean {
  return text.length < 60 && (isIP(text) !== 0 || isIP(text.replace(/:\d+$/, "").replace(/^\[|\]$/g, "")) !== 0);
}

/** Only a chain's end is judged, since a client can put anything before that. */
export function endsInAddress(text: string): boolean {
  return isAddress(text.slice(text.lastIndexOf(",") + 1).trim());
}

export function isHostName(text: string): boolean {
  return text.length < 260 && /^(?:[\w-]+\.)+[a-z][a-z\d-]+\.?(?::\d+)?$/i.test(text);
}

/** A name without the quotes, brackets, label or scheme that an owner's format puts around it. */
export function bareHost(text: string): string {
  return /^(?:["[]|https?:\/\/|[Hh]ost:)([\w.-]+(?::\d+)?)[\]"]?$/.exec(text)?.[1] ?? text;
}

const MACHINE_NAME =
  /\.(?:internal|local|localdomain|lan|svc|compute(?:-1)?\.amazonaws\.com)(?::\d+)?$|^(?:web|app|srv|server|node|host|lb|vm|vps|ip|ns|edge|cache|proxy|prod|nginx|backend)[a-z-]*\d[^.]*\.[^.]+\./i;

/** Any country's ending and the common others, but not the dots in `access.log`, `index.js` or `nginx.access`. */
const SITE_ENDING =
  /^www\d?\.|\.(?:(?!js|gz|md|py|rb|ts|go)[a-z]{2}|com|org|net|edu|gov|info|biz|app|dev|shop|store|blog|site|online|xyz|cloud|tech|news|travel|example|test|xn--\w+)(?::(?:80|443))?$/i;

/** Whether a value that nothing labels as the host can be taken for a site's name. */
export function isSiteName(text: string): boolean {
  return isHostName(text) && SITE_ENDING.test(text) && !MACHINE_NAME.test(text);
}

export function isAgent(text: string): boolean {
  return /^"?(?!HTTP\/|TLS|SSL|(?:text|image|application|audio|video|font)\/)(?:[A-Za-z][\w.!-]{1,60}(?:\/|%2F)v?\d|[\w-]{0,40}(?:bot|spider|google(?:other)?)\b(?![./]\D))/i.test(
    text,
  );
}

export function isReferer(text: string): boolean {
  return /^"?[a-z][a-z-]{1,20}:\/\//i.test(text);
}

export function isRequestLine(text: string): boolean {
  return /^[A-Z]{3,20} (?:[/*]|https?:\/\/)/.test(text);
}

/** A path, or a URL with or without its scheme. */
export function isTarget(text: string): boolean {
  return /^(?:\/|https?:\/\/)/i.test(text) || (text.includes("/") && isSiteName(text.slice(0, text.indexOf("/"))));
}

/** What a shipper says that it read, or a server that it served. */
export function isFileName(text: string): boolean {
  return /^\/(?:var\/(?:log|lib|www)|usr\/(?:local|share)|proc|dev)\/|[._/-]log(?:[.-][\d.-]{1,20})?(?:\.gz|\.txt)?$/.test(
    text,
  );
}

/** Those of the standard, and those that nginx, AWS and Cloudflare add. */
export function isStatus(text: string): boolean {
  return Object.hasOwn(STATUS_CODES, text) || /^(?:0|000|444|46\d|49\d|52\d|530)$/.test(text);
}

/** Whether at least half have the shape, since one client can make any header look like any other. */
export function mostly<T>(values: T[], hasShape: (value: T) => boolean): boolean {
  return values.length > 0 && values.filter(hasShape).length * 2 >= values.length;
}

/** Hardly a server waits this long, so a usual duration above it was read in the wrong unit. */
const IMPLAUSIBLE_MS = 60_000;
/** Fewer than this can all be timeouts. */
const ENOUGH_DURATIONS = 3;

export function areImplausible(durationsMs: number[]): boolean {
  const long = durationsMs.filter((ms) => ms > IMPLAUSIBLE_MS * 1.1);
  return durationsMs.length >= ENOUGH_DURATIONS && long.length * 2 > durationsMs.length;
}
