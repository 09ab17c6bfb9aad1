import { onTestFinished } from "vitest";
import { type ReportOptions, runReport } from "../../src/reports/run.js";
import type { Scope } from "../../src/reports/scope.js";
import { openStore } from "../../src/store/open.js";
import type { Store } from "../../src/store/store.js";
import { scratch } from "../support/cli.js";
import { loadRequests, type TestRequest } from "../support/site.js";

export const HOST = "www.example.com";

/** A time on a day of November 2026, as results give it. */
export function nov(day: number, clock = "12:00"): string {
  return `2026-11-${String(day).padStart(2, "0")}T${clock}:00.000Z`;
}

/** One request for the URL on each day from 1 November, with these statuses. Null is a timeout. */
export function daily(url: string, statuses: (number | null)[], parts: Partial<TestRequest> = {}): TestRequest[] {
  return statuses.map((status, index) => ({ time: nov(index + 1), url, status, ...parts }));
}

type Choices = Partial<Scope> & ReportOptions;

export function report(store: Store, name: string, { queries, limit, ...scope }: Choices = {}) {
  return runReport(store, name, { timezone: "UTC", ...scope }, { queries, limit });
}

/** A table's rows as arrays, without the host, which keeps hand-worked results short. */
export function values(rows: Record<string, unknown>[] = []) {
  return rows.map(({ host, ...row }) => Object.values(row));
}

/** The rows of a report with one table. */
export async function rowsOf(store: Store, name: string, choices?: Choices) {
  return values(Object.values((await report(store, name, choices)).tables)[0]);
}

/** A folder whose crawlwatch.duckdb holds these requests. */
export async function siteFolder(requests: TestRequest[]): Promise<string> {
  const folder = scratch();
  const store = await openStore(`${folder}/crawlwatch.duckdb`, { access: "write" });
  await loadRequests(store, requests);
  store.close();
  return folder;
}

export async function openForReading(folder: string): Promise<Store> {
  const store = await openStore(`${folder}/crawlwatch.duckdb`, { access: "read" });
  onTestFinished(() => store.close());
  return store;
}
