// What every screen knows of the data, and the links that keep a count the same.
import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { Head } from "../app/explore/screen.js";
import { UNNAMED_HOST } from "../app/explore/terms.js";
import { DAY, fromWallClock, isoTime, parseTypedTime } from "../time.js";
import { filter, type Params, params } from "./address.js";
import type { Answer, explore } from "./api.js";

export type Choices = Answer<typeof explore.choices>;

export interface Site {
  choices: Choices;
  /** The period that the screen shows. */
  head: Head;
  setHead(head: Head | undefined): void;
}

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  return useContext(SiteContext) as Site;
}

/** Tells the filter bar and the links which period the screen came to. */
export function useHead(head: Head | undefined, isScreens = true): void {
  const { setHead } = useSite();
  useEffect(() => {
    if (!isScreens) return;
    setHead(head);
    return () => setHead(undefined);
  }, [head]);
}

/** For an answer that names only its days. */
export function daysHead({ from, to, timezone, crawler }: Omit<Head, "since" | "until">): Head {
  const timeOf = (moment: string | undefined, day: string | null, days: number): string | null => {
    const midnight = parseTypedTime(day ?? "", "UTC");
    const time = moment ? parseTypedTime(moment, "UTC") : midnight && fromWallClock(midnight + days * DAY, timezone);
    return time ? isoTime(time) : null;
  };
  return { from, to, timezone, crawler, since: timeOf(filter().start, from, 0), until: timeOf(filter().end, to, 1) };
}

export function hostName(host: string | null | undefined): string | null {
  return host === UNNAMED_HOST ? null : (host ?? null);
}

/** The period in full, for a place whose default is another. */
export function pinned({ from, to }: Head): Params {
  const { start, end } = filter();
  return { from: start ? undefined : (from ?? undefined), to: end ? undefined : (to ?? undefined) };
}

/** Narrows to a row's host. Its own default period and zone may be others, so those of the screen go along. */
export function onHost({ choices, head }: Site, host: unknown): Params {
  if (params().host !== undefined || choices.hosts.length < 2 || host === undefined) return {};
  const { timezone = head.timezone } = choices.ownSettings.find((own) => own.host === host) ?? {};
  return {
    host: typeof host === "string" ? host : UNNAMED_HOST,
    ...pinned(head),
    ...(timezone !== head.timezone && { timezone: head.timezone }),
  };
}

/** A failure is an error already, so asking for errors must not widen a filter on failures. */
export function errorsOnly(): Params {
  return { outcome: filter().outcome ?? "error" };
}

/** A section as a path, which holds on every screen, unless that would choose other URLs. */
export function inSection(section: string): Params {
  if (section === "/") return { directlyIn: "/" };
  return filter().path === undefined && /^[!-)+-~]+$/.test(section) ? { path: section } : { folder: section };
}
