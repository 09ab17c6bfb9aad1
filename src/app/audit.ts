// The whole audit as a workbook.
import { findAlerts } from "../alerts/find.js";
import { titleOf } from "../render/cells.js";
import { forClient, notesForClient, problemForClient } from "../render/client.js";
import { auditSummary, crawlStatsSheets } from "../render/workbook/audit.js";
import { checksSheet, problemSheet, sheetOf } from "../render/workbook/compose.js";
import type { AddSheet, Summary } from "../render/workbook/model.js";
import { workbookBytes } from "../render/workbook/write.js";
import { annotationsOf, auditReports, withAuditTable } from "../reports/audit.js";
import { crawlStats } from "../reports/crawl-stats.js";
import { diagnose, diagnosisNeeds } from "../reports/diagnosis/diagnose.js";
import type { Finding } from "../reports/problem.js";
import type { Report } from "../reports/report.js";
import { type Scoped, withScope } from "../reports/scope.js";
import { streamScript } from "../reports/statements.js";
import { visitNotes } from "../reports/visit-notes.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";
import type { ReportOptions } from "./report.js";
import { scopeOf } from "./scope.js";

interface Audit {
  store: Store;
  db: Scoped;
  report: Report;
  findings: Finding[];
  summary: Summary;
  queries: string | undefined;
}

async function addProblems({ store, db, summary }: Audit, add: AddSheet): Promise<void> {
  for (const [index, problem] of summary.problems.entries()) {
    const [sheet, { episode, sql, host }] = [problemSheet(problem, index), problem];
    if (!episode || sql === null) await add(sheet);
    else {
      // An episode holds only a few examples. Its query gives them all, whatever the audit's period and crawler.
      const { timezone, segments, hosts, signal } = db.scope;
      await withScope(
        store,
        { host: host ?? undefined, timezone, segments, hosts, signal, days: "all" },
        {},
        async (own) => add({ ...sheet, ...(await streamScript(own, sql)) }),
      );
    }
  }
}

async function addSheets(audit: Audit, add: AddSheet): Promise<void> {
  const { store, db, report, findings, summary, queries } = audit;
  await addProblems(audit, add);
  for (const file of await auditReports(db, queries)) {
    await withAuditTable(store, db, file, async ({ description, notes, ...rows }) => {
      const isWritten = await add({ ...rows, name: titleOf(file.name), about: forClient(description) });
      if (isWritten) summary.notes.push(...notesForClient(notes).map((note) => ({ about: titleOf(file.name), note })));
    });
  }
  for (const sheet of crawlStatsSheets(report)) await add(sheet);
  await add({ ...sheetOf("Annotations", annotationsOf(db)), about: "What was done to the site, and when." });
  await add(checksSheet(findings.map(problemForClient)));
}

/** The bytes are made while `take` reads them. */
export function withAudit<T>(
  context: Context,
  options: ReportOptions,
  take: (bytes: AsyncIterable<Buffer>) => Promise<T>,
): Promise<T> {
  const scope = scopeOf(context, options);
  const { host, timezone, signal } = scope;
  const queries = options.queries ?? context.config.queries;
  return context.withStore("read", async (store) => {
    const { alerts: episodes } = await findAlerts(store, { config: { ...context.config, timezone }, host, signal });
    const forChecks = diagnosisNeeds(Number.MAX_SAFE_INTEGER);
    return withScope(store, scope, { ...forChecks, keeps: [...forChecks.keeps, "crawl_days"] }, async (db) => {
      const [report, findings] = [await crawlStats(db), await diagnose(db, { episodes })];
      for (const note of db.joinNotes) context.log.info(note);
      if (findings.some(({ visits }) => visits !== null)) report.notes.push(...(await visitNotes(db, "at stake")));
      const summary = auditSummary(report, findings);
      const sheets = (add: AddSheet): Promise<void> =>
        addSheets({ store, db, report, findings, summary, queries }, add);
      return take(workbookBytes({ summary, sheets }, { warn: context.log.warn }));
    });
  });
}
