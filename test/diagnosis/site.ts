// A healthy site with the usual blemishes, into which the tests plant one problem at a time.

import { seeded } from "../../scripts/dice.js";
import { diagnose, diagnosisNeeds } from "../../src/reports/diagnosis/diagnose.js";
import type { Finding } from "../../src/reports/problem.js";
import { type Scope, withScope } from "../../src/reports/scope.js";
import type { Store } from "../../src/store/store.js";
import { DAY, HOUR } from "../../src/time.js";
import { ADDRESSES, AGENTS, openSite, type TestLog, type TestRequest } from "../support/site.js";

export const DAYS = 35;
export const SITE = "https://www.example.com";
const FIRST_DAY = Date.parse("2026-06-01");

type Details = Omit<TestRequest, "time">;

/** Requests spread evenly over one day, which is counted from 0. */
export function on(day: number, count: number, details: (index: number) => Details): TestRequest[] {
  return Array.from({ length: count }, (_, index) => ({
    time: FIRST_DAY + day * DAY + HOUR + (index / count) * 22 * HOUR,
    durationMs: 200,
    ...details(index),
  }));
}

/** The same for each day from `first` to the last. `serial` never repeats. */
export function from(first: number, count: number, details: (serial: number, day: number) => Details): TestRequest[] {
  const days = Array.from({ length: DAYS - first }, (_, index) => first + index);
  return days.flatMap((day) => on(day, count, (index) => details(day * count + index, day)));
}

export function healthy(seed = 1): TestRequest[] {
  const random = seeded(seed);
  const page = (): Details => {
    const id = random(150);
    const url = id === 0 ? "/" : `/${["products", "guides", "news"][id % 3]}/item-${id}`;
    const status = random(300) === 0 ? 500 : random(8) === 0 ? 304 : 200;
    return { url, status, bytes: status === 200 ? 20_000 + id * 50 + random(3000) : 0, durationMs: 150 + random(100) };
  };
  return [
    // Weekends are quiet, and any day can be half as busy again.
    ...Array.from({ length: DAYS }, (_, day) => on(day, (day % 7 > 4 ? 60 : 100) + random(50), page)).flat(),
    ...from(0, 6, (serial, day) => ({
      url: `/assets/app.${Math.floor(day / 10)}f3a9c1e.${serial % 2 ? "js" : "css"}`,
      referer: `${SITE}/`,
    })),
    ...from(0, 3, (serial) => ({ url: `/news/story-${serial}`, bytes: 30_000 })),
    ...from(0, 2, (serial) => ({ url: `/products/?page=${serial % 9}`, bytes: 40_000 + serial * 40 })),
    ...from(0, 2, (serial) => ({
      url: `/old/${serial % 20}`,
      status: 301,
      location: `/products/item-${3 + 3 * (serial % 20)}`,
    })),
    ...from(0, 1, (serial) => ({ url: `/never-existed-${serial}`, status: 404 })),
    ...from(0, 1, () => ({ url: "/robots.txt", bytes: 90 })),
    ...from(0, 1, () => ({ url: "/files/price-list.pdf", bytes: 3e6, status: 200 })),
    ...from(0, 3, () => ({ url: "/products/item-3", userAgent: AGENTS.adsbot })),
    ...on(12, 4, () => ({ ip: ADDRESSES.impostor })),
  ];
}

export async function findingsIn(store: Store, check?: string | string[], scope?: Partial<Scope>): Promise<Finding[]> {
  const only = check === undefined ? undefined : [check].flat();
  return withScope(store, { timezone: "UTC", ...scope }, diagnosisNeeds(), (db) => diagnose(db, { only }));
}

/** One check's finding on the healthy site with these requests added, or on `base`. */
export async function findingWith(check: string, planted: TestRequest[], base = healthy()): Promise<Finding> {
  const [finding, ...others] = await findingsIn(await openSite([...base, ...planted]), check);
  if (finding === undefined || others.length > 0) throw new Error(`${check} did not give exactly one finding`);
  return finding;
}

/** A store with a host and a source for each of the sites, named by its key. */
export function openSites(sites: Record<string, TestRequest[]>, log?: TestLog): Promise<Store> {
  const named = Object.entries(sites).flatMap(([host, requests]) =>
    requests.map((request) => ({ ...request, host, source: `${host} ${request.source}` })),
  );
  return openSite(named, log);
}

export async function findingsByHost(store: Store, check: string, scope?: Partial<Scope>) {
  return Object.fromEntries((await findingsIn(store, check, scope)).map((finding) => [finding.host, finding]));
}

/** `findingWith` for several cases, in the time of one. */
export async function findingsWith(check: string, cases: Record<string, TestRequest[]>, base = healthy()) {
  const sites = Object.entries(cases).map(([name, planted]) => [name, [...base, ...planted]]);
  return findingsByHost(await openSites(Object.fromEntries(sites)), check);
}
