// The reports there are: Crawl Stats, and one for each .sql file in our folder and in the user's.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../errors.js";
import { packageFile } from "../package-files.js";
import { decodeText } from "../sources/text.js";
import { CRAWL_STATS } from "./crawl-stats.js";
import { joinsReadBy } from "./joins/joins.js";
import { VISIT_USES, type VisitUse } from "./visit-notes.js";

export interface ReportFile {
  name: string;
  file: string;
  sql: string;
  /** The first paragraph of the file's opening comment. */
  description: string;
  /** From its `Note:` paragraphs. */
  notes: string[];
  /** From its `Needs:` line: the columns without which it says less. */
  needs: string[];
  /** From its `Joins:` line: the files that it reads beside the crawl, as in `JoinNeeds`. */
  joins: string[];
  /** From its `With:` line: the reports whose tables follow its own. */
  companions: string[];
  /** From its `Keeps:` line: the views that it shares with them. */
  keeps: string[];
  /** From its `Shows:` line: the columns for people to read, when all would be too wide. */
  shown: string[];
  /** True for a file of the user's that leaves the filters to us. */
  narrowsViews: boolean;
  /** From its `Days:` line: how many of the newest days it covers by default. */
  days?: number;
  /** From its `Crawler:` line: whose requests it counts by default. */
  crawler?: string;
  /** From its `Visits:` line: which visits it shows, so that the notes can say what they rest on. */
  visits?: VisitUse;
}

const OUR_FOLDER = "queries/reports";
const CRAWL_STATS_DESCRIPTION = "Search Console's Crawl Stats: totals, days, breakdowns, host status and failing URLs.";

function readReport(name: string, file: string): ReportFile {
  const sql = decodeText(readFileSync(file));
  const comment = /^\s*(?:((?:--.*\r?\n[ \t]*)+)|\/\*([\s\S]*?)\*\/)/.exec(sql);
  const paragraphs = (comment?.[1] ?? comment?.[2] ?? "")
    .replace(/^[ \t]*(--+|\*)/gm, "")
    .split(/\n\s*\n|\n(?=\s*(?:Note|Needs|Joins|With|Keeps|Shows|Days|Crawler|Visits):)/)
    .map((paragraph) => paragraph.replace(/\s+/g, " ").trim());
  const tagged = (tag: string): string[] =>
    paragraphs.filter((text) => text.startsWith(tag)).map((text) => text.slice(tag.length).trim());
  const words = (tag: string): string[] => tagged(tag).flatMap((text) => text.match(/[\w|?-]+/g) ?? []);
  const days = Number.parseInt(tagged("Days:")[0] ?? "", 10) || undefined;
  const header = {
    description: paragraphs[0] ?? "",
    notes: tagged("Note:"),
    needs: words("Needs:"),
    joins: [...words("Joins:"), ...(tagged("Visits:").some((use) => use !== "counted") ? ["search_performance?"] : [])],
    companions: words("With:"),
    keeps: words("Keeps:"),
    shown: words("Shows:"),
    days,
    crawler: tagged("Crawler:")[0],
    visits: VISIT_USES.find((use) => tagged("Visits:").includes(use)),
  };
  if (file.startsWith(packageFile(OUR_FOLDER))) return { name, file, sql, ...header, narrowsViews: false };
  // A user's file need declare nothing. One that applies the filters itself, as a copy of ours does, may need the
  // requests outside them too.
  const joins = header.joins.length > 0 ? header.joins : joinsReadBy(sql);
  return { name, file, sql, ...header, joins, narrowsViews: !/\b(is_)?selected_/.test(sql) };
}

function readFolder(folder: string): ReportFile[] {
  try {
    return readdirSync(folder)
      .filter((file) => /^[^.].*\.sql$/i.test(file))
      .map((file) => readReport(file.slice(0, -".sql".length), join(folder, file)));
  } catch (error) {
    throw new UsageError(`cannot read the reports in ${folder}: ${messageOf(error)}; check --queries or "queries"`);
  }
}

/** A file of the user's takes the place of ours of the same name. */
export function reportFiles(ownFolder: string | undefined): ReportFile[] {
  const files = [packageFile(OUR_FOLDER), ...(ownFolder === undefined ? [] : [ownFolder])].flatMap(readFolder);
  return [...new Map(files.map((file) => [file.name, file])).values()]
    .filter(({ name }) => name !== CRAWL_STATS)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function listReports(ownFolder: string | undefined): { name: string; description: string }[] {
  return [
    { name: CRAWL_STATS, description: CRAWL_STATS_DESCRIPTION },
    ...reportFiles(ownFolder).map(({ name, description }) => ({ name, description })),
  ];
}

export function findReport(name: string, ownFolder: string | undefined): ReportFile {
  const found = reportFiles(ownFolder).find((file) => [file.name, `${file.name}.sql`].includes(name));
  if (found !== undefined) return found;
  const names = listReports(ownFolder).map((report) => report.name);
  throw new UsageError(`there is no report "${name}"; the reports are ${names.join(", ")}`);
}
