// How the page and the web app word days, names and verdicts.
import type { Risk } from "../../alerts/episode.js";
import { FEW_REQUESTS } from "../../reports/report.js";
import { countOf } from "../../wording.js";
import type { Breakdown, Level, LevelCounts, Page, View } from "./model.js";

export const LEVELS: Record<Level, string> = {
  critical: "Critical",
  warning: "Warning",
  notice: "Worth a look",
  recovered: "Recovered",
};

export const RISKS: Record<Risk, string> = {
  throttle: "slower crawling",
  deindex: "pages leaving the index",
  "crawl-stop": "crawling stops",
};

export const STATUS_SCOPE =
  "As in Search Console, only failures (5xx, 429, timeouts) count here. A 403 or a 404 does not.";

export const STATUS_LEVELS: Record<string, string> = {
  "Problems last week": "critical",
  "Problems in the past": "warning",
  "No problems": "recovered",
  Reachable: "notice",
  None: "recovered",
};

export const BREAKDOWN_TITLES: Record<Breakdown, string> = {
  response: "response",
  file_type: "file type",
  purpose: "purpose",
  googlebot_type: "Googlebot type",
};

export const ERRORS = "Errors (4xx, 5xx, timeouts)";

export const METRIC_TITLES = {
  requests: "Total crawl requests",
  bytes: "Total download size",
  avg_response_ms: "Average response time",
};

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** "2 Nov", from an ISO day or time. */
export function dayAndMonth(day: string): string {
  return `${Number(day.slice(8, 10))} ${MONTHS[Number(day.slice(5, 7)) - 1]}`;
}

/** "2 Nov 2026". */
export function fullDay(day: string): string {
  return `${dayAndMonth(day)} ${day.slice(0, 4)}`;
}

/** "14:00", from an ISO time. */
export function clock(time: string): string {
  return time.slice(11, 16);
}

/** "Mon". */
export function weekday(day: string): string {
  return new Date(day).toUTCString().slice(0, 3);
}

export function capitalised(text: string): string {
  return text.startsWith("robots.txt") ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** The name of a host's view. No real host has a space in its name. */
export function siteName(host: unknown): string {
  return typeof host === "string" ? host : "Unnamed site";
}

export function periodOf({ period }: Page): string | undefined {
  if (period === null) return undefined;
  return period.from === period.to ? fullDay(period.to) : `${fullDay(period.from)} to ${fullDay(period.to)}`;
}

/** The line under the heading. */
export function datesOf(page: Page): string {
  return page.period === null ? "" : `${periodOf(page)} · days in ${page.timezone}`;
}

export function nameOf({ crawler }: Page): string {
  return `${capitalised(crawler ?? "Googlebot")} crawl report`;
}

/** Browsers also name a printed PDF after it. */
export function titleOf(page: Page, view?: View): string {
  return [nameOf(page), view?.name, periodOf(page)].filter(Boolean).join(", ");
}

/** The address of a host's view within the page. */
export function hashOf({ name }: View): string {
  return `#host=${encodeURIComponent(name)}`;
}

/** Host status is only about failures, so a host that refuses Google would otherwise be said to have no problems. */
export function statusBeside(status: string, { critical, warning }: LevelCounts): string {
  return status === "No problems" && critical + warning > 0 ? "Reachable" : status;
}

export function verdict(
  { critical, warning, notice }: LevelCounts,
  requests: number,
  crawler?: string | null,
): [level: Level, text: string] {
  if (critical + warning > 0) {
    const problems = countOf(critical + warning, "problem needs", "problems need");
    return [critical > 0 ? "critical" : "warning", `${problems} attention`];
  }
  if (requests === 0)
    return ["notice", `No verified ${crawler ? `requests of ${crawler}` : "Googlebot requests"} to judge`];
  if (notice > 0) return ["notice", "Nothing is urgent"];
  return requests < FEW_REQUESTS
    ? ["notice", "No open problems, but few requests to judge by"]
    : ["recovered", "No open problems"];
}
