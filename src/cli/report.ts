import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { reportOutput } from "../render/report.js";
import { listReports } from "../reports/catalogue.js";
import { CRAWL_STATS } from "../reports/crawl-stats.js";
import { withSummaries } from "../reports/joins/summaries.js";
import type { Report } from "../reports/report.js";
import { DEFAULT_ROW_LIMIT, type ReportOptions, runReport } from "../reports/run.js";
import { giveHost } from "../reports/selection.js";
import type { Store } from "../store/store.js";
import { createContext } from "./context.js";
import { addJoinFlags, createJoin, type JoinFlags } from "./joins.js";
import { addOutputFlags, type CommonFlags, type OutputFlags, parseDay } from "./options.js";
import { emit, outputFormat, print } from "./print.js";
import { addSelectionFlags, parseLimit, type SelectionFlags, toSelection } from "./selection.js";

interface ReportFlags extends CommonFlags, OutputFlags, SelectionFlags, JoinFlags {
  list?: boolean;
  table?: string;
  limit?: number;
  against?: string;
  queries?: string;
}

function onlyTable(report: Report, name: string): Report {
  const found = Object.entries(report.tables).find(([table]) => table === name.replaceAll("-", "_"));
  if (found !== undefined) return { ...report, tables: Object.fromEntries([found]) };
  throw new UsageError(`${report.report} has no table "${name}"; use one of ${Object.keys(report.tables).join(", ")}`);
}

async function report(name: string, flags: ReportFlags): Promise<void> {
  const context = await createContext(flags);
  const config = { ...context.config, queries: flags.queries ?? context.config.queries };
  if (flags.list) {
    const rows = listReports(config.queries);
    return print({ json: rows, rows, blocks: [{ kind: "table", rows }] }, flags);
  }
  const selection = toSelection(flags, config);
  async function read(store: Store, options?: ReportOptions): Promise<Report> {
    const hostNotes = await giveHost(store, selection.host);
    const report = await runReport(store, name, selection, config, options);
    return { ...report, notes: [...hostNotes, ...report.notes] };
  }
  if (name === CRAWL_STATS && flags.table === undefined && outputFormat(flags) === "html") {
    const { htmlReport } = await import("./page.js");
    const page = await context.withStore("read", async (store) =>
      htmlReport(store, config, selection, { report: await read(store), joins: flags }),
    );
    return emit([page], flags.out);
  }
  const join = createJoin(context, flags);
  const whole = await context.withStore("read", async (store) => {
    const report = await read(store, { ...flags, join });
    return name === CRAWL_STATS ? withSummaries(store, report, join, flags) : report;
  });
  const result = flags.table === undefined ? whole : onlyTable(whole, flags.table);
  // CSV has no place for them.
  if (outputFormat(flags) === "csv") for (const note of result.notes) context.log.info(note);
  await print(reportOutput(result), flags);
}

export function define(command: Command): void {
  command
    .argument("[name]", "the report", CRAWL_STATS)
    .option("--list", "name and describe the reports")
    .option("--table <name>", "print only this table of Crawl Stats, such as daily")
    .option("--limit <rows>", `the most rows of another report, or "all" (default: ${DEFAULT_ROW_LIMIT})`, parseLimit)
    .option("--against <day>", "for period-comparison: the first day of the earlier period", parseDay)
    .option("--queries <folder>", "a folder of your own reports, one .sql file each");
  addOutputFlags(addJoinFlags(addSelectionFlags(command))).action(report);
}
