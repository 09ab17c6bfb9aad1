// The app's whole state is its address. A screen reads it, and a link changes it.
import { fromWallClock, isoTime, toWallClock } from "../time.js";

/** They hold on every screen. */
export const FILTERS = [
  ...["host", "from", "to", "start", "end", "timezone", "crawler", "segment", "path", "answer", "fileType"],
  ...["status", "response", "googlebotType", "outcome", "isRobots"],
] as const;
/** They hold on the lists of URLs and of requests. */
export const LIST_FILTERS = ["search", "folder", "directlyIn", "purpose"] as const;
export const REQUEST_FILTERS = [
  ...["url", "page", "parameter", "location", "isTimed"],
  ...["verification", "claim", "layer", "ip", "episode"],
] as const;

type Own = "show" | "sort" | "order" | "view" | "open" | "row" | "by" | "name" | "against" | "problem";
export type Name = (typeof FILTERS | typeof LIST_FILTERS | typeof REQUEST_FILTERS)[number] | Own;
/** Undefined takes a parameter out. */
export type Params = Partial<Record<Name, string>>;
export type Filter = Pick<Params, (typeof FILTERS)[number]>;

export type Screen =
  `/${"" | "urls" | "requests" | "url" | "problems" | "bots" | "reports" | "compare" | "sql" | "sources"}`;

export const NO_PERIOD: Params = { from: undefined, to: undefined, start: undefined, end: undefined };

export function params(): Params {
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value !== ""));
}

export function pick<const Names extends Name>(names: readonly Names[], from = params()): Pick<Params, Names> {
  return Object.fromEntries(names.flatMap((name) => (from[name] === undefined ? [] : [[name, from[name]]]))) as Params;
}

export function filter(): Filter {
  return pick(FILTERS);
}

export function searchOf(all: Record<string, string | undefined>): string {
  const given = Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? "" : `?${new URLSearchParams(given).toString().replace(/%2F|%3A/g, decodeURIComponent)}`;
}

/** A screen under the same filters, but for these changes. */
export function to(screen: Screen, changes: Params = {}): string {
  const isList = screen === "/urls" || screen === "/requests";
  return screen + searchOf({ ...filter(), ...(isList && pick(LIST_FILTERS)), ...changes });
}

/** This screen with these changes. */
export function here(changes: Params): string {
  return location.pathname + searchOf({ ...params(), row: undefined, ...changes }) + location.hash;
}

export function go(href: string, how: "push" | "replace" = "push"): void {
  const isSame = new URL(href, location.href).href === location.href;
  history[how === "push" && !isSame ? "pushState" : "replaceState"](null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Lets a plain click on one of our links change the screen without loading the page again. */
export function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a[href^='/']:not([download])") : null;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute("href") ?? "/");
}

export function dayIn(time: number, zone: string): string {
  return isoTime(toWallClock(time, zone)).slice(0, 10);
}

/** A period as whole days if it is some, and otherwise as two moments. */
export function periodOf(since: number, until: number, zone: string): Params {
  const isMidnight = (time: number): boolean => fromWallClock(Date.parse(dayIn(time, zone)), zone) === time;
  if (isMidnight(since) && isMidnight(until))
    return { ...NO_PERIOD, from: dayIn(since, zone), to: dayIn(until - 1, zone) };
  const moment = (time: number): string => isoTime(time).replace(":00.000Z", "Z");
  return { ...NO_PERIOD, start: moment(since), end: moment(until) };
}

/** The period of a run of requests, with its last. */
export function fromFirstToLast(first: unknown, last: unknown): Params {
  return { ...NO_PERIOD, start: String(first), end: isoTime(Date.parse(String(last)) + 1) };
}
