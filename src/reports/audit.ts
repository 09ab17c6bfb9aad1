// The reports that make up an audit, as the workbook and the page show them.
import type { Annotation } from "../config/config.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { type ReportFile, reportFiles } from "./catalogue.js";
import { saidOf } from "./crawlers.js";
import { hasSegments } from "./host-settings.js";
import { givenViews } from "./joins/joins.js";
import { ownNotes, withReportScope } from "./run.js";
import { isKeepable, type Scoped } from "./scope.js";
import { type RowStream, streamScript } from "./statements.js";

/** What costs traffic comes first. Any other report follows, the user's own too. */
const ORDER = [
  ...["at-risk", "migration-summary", "migration", "migration-progress", "orphans", "uncrawled", "crawl-classes"],
  ...["crawl-allocation", "crawl-by-depth", "crawl-by-inlinks", "active-sections", "active-pages", "ai-crawlers"],
];

/** It has the rows of most-crawled in another order. */
const LEFT_OUT = ["least-crawled"];

interface Holdings {
  has_visits: boolean;
  has_ai: boolean;
}

export interface AuditTable extends RowStream {
  description: string;
  notes: string[];
}

export type HostAnnotation = Pick<Annotation, "day" | "label"> & { host: string | null };

function rankOf({ name }: ReportFile): number {
  return ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length;
}

/** Those for which there is data. `db` must have been given all the joined files. */
export async function auditReports(db: Scoped, ownFolder?: string): Promise<ReportFile[]> {
  const { files, host, crawler } = db.scope;
  const given = givenViews(files, host);
  const { has_visits, has_ai } = await db.one<Holdings>(query("notes/audit"));
  function applies(file: ReportFile): boolean {
    // What stands in for a file, as a sitemap does for a redirect map, was not given for that purpose.
    const needed = file.joins.filter((need) => !need.endsWith("?")).map((need) => need.split("|")[0] ?? need);
    if (file.name === "ai-crawlers") return has_ai && crawler === undefined;
    if (file.name === "segments") return hasSegments(db.scope);
    if (file.visits === "counted or clicks" && !has_visits) return false;
    return !LEFT_OUT.includes(file.name) && needed.every((view) => given.includes(view));
  }
  return reportFiles(ownFolder)
    .filter(applies)
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** Those of the period, with the host that each is about, or null for all. */
export function annotationsOf({ scope, period }: Scoped): HostAnnotation[] {
  return Object.entries(scope.hosts ?? {})
    .filter(([owner]) => owner === "*" || owner === (scope.host ?? owner))
    .flatMap(([owner, { annotations = [] }]) =>
      annotations.map((note) => ({ ...note, host: owner === "*" ? null : owner })),
    )
    .filter(({ day }) => day >= (period.from ?? day) && day <= (period.to ?? day))
    .sort((a, b) => a.day.localeCompare(b.day));
}

/** Runs a report on the audit's connection or, if it has its own period, crawlers or filtering, on another. */
export function withAuditTable<T>(
  store: Store,
  shared: Scoped,
  file: ReportFile,
  work: (table: AuditTable) => Promise<T>,
): Promise<T> {
  async function run(db: Scoped): Promise<T> {
    await db.keep(file.keeps.filter(isKeepable));
    const period = db.period.from === shared.period.from ? "" : ` From ${db.period.from} to ${db.period.to}.`;
    const about = { description: saidOf(db.crawlers, file.description) + period, notes: await ownNotes(db, file) };
    return work({ ...about, ...(await streamScript(db, file.sql)) });
  }
  if ((file.days ?? file.crawler) === undefined && !file.narrowsViews) return run(shared);
  // What could not be read has been told once.
  const files = shared.scope.files && { ...shared.scope.files, onProblems() {} };
  return withReportScope(store, { ...shared.scope, files }, file, run);
}
