import type { Episode } from "../../src/alerts/episode.js";
import { composePage } from "../../src/render/page/compose.js";
import { crawlStats } from "../../src/reports/crawl-stats.js";
import { readPage } from "../../src/reports/page.js";
import type { Finding } from "../../src/reports/problem.js";
import { type Scope, withScope } from "../../src/reports/scope.js";
import { openSite, type TestRequest } from "./site.js";

export function episode(fields: Partial<Episode> = {}): Episode {
  return {
    ...{ id: "a1", rule: "server-errors", host: "www.example.com", severity: "warning", state: "recovered" },
    ...{ risks: ["throttle"], started: "2026-11-02T06:00:00.000Z", ended: "2026-11-02T12:00:00.000Z" },
    ...{ requests: 9, urls: 3, headline: "503 errors", summary: "It failed.", consequence: "", action: "Fix it." },
    ...{ examples: ["/a"], timeline: [], sql: "SELECT 1" },
    ...fields,
  } as Episode;
}

export function finding(fields: Partial<Finding> = {}): Finding {
  return {
    ...{
      check: "impostors",
      host: "www.example.com",
      state: "found",
      severity: "notice",
      headline: "Impostors",
      summary: "One address.",
    },
    ...{ visits: null, consequence: null, action: null, evidence: [], sql: null },
    ...fields,
  } as Finding;
}

interface Extras {
  episodes?: Episode[];
  findings?: Finding[];
  selection?: Partial<Scope>;
}

/** What the page shows for these requests, with the episodes and findings given rather than found. */
export async function pageOf(
  requests: Iterable<TestRequest>,
  { episodes = [], findings = [], selection }: Extras = {},
) {
  const store = await openSite(requests);
  return withScope(store, { timezone: "UTC", ...selection }, { keeps: ["crawl_days"] }, async (db) => {
    const report = await crawlStats(db);
    const alerts = { at: report.to && `${report.to}T23:00:00.000Z`, alerts: episodes };
    return composePage(await readPage(db, { report, alerts, findings }));
  });
}
