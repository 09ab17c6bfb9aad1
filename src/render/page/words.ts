// How the page words days and names.
import type { Page, View } from "./model.js";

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
