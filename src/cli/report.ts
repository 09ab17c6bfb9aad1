import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { type ReportOptions, report } from "../app/report.js";
import { reportOutput } from "../render/report.js";
import { listReports } from "../reports/catalogue.js";
import { CRAWL_STATS } from "../reports/crawl-stats.js";
import { DEFAULT_ROW_LIMIT } from "../reports/run.js";
import { contextOf } from "./context.js";
import { parseDay } from "./options.js";
import { addOutputFlags, limitOf, type OutputFlags, outputFormat } from "./output-flags.js";
import { emit, print } from "./print.js";
import { addJoinFlags, addScopeFlags, parseLimit } from "./scope.js";

async function run(
  name: string,
  flags: CommonOptions & OutputFlags & ReportOptions & { list?: boolean },
): Promise<void> {
  const context = await contextOf(flags);
  if (flags.list) {
    const rows = listReports(flags.queries ?? context.config.queries);
    return print({ json: rows, rows, blocks: [{ kind: "table", rows }] }, flags);
  }
  const isWhole = name === CRAWL_STATS && flags.table === undefined;
  if (isWhole && outputFormat(flags) === "xlsx") {
    const { withAudit } = await import("../app/audit.js");
    return withAudit(context, flags, (bytes) => emit(bytes, flags.out));
  }
  if (isWhole && outputFormat(flags) === "html") {
    const { pageOf } = await import("../app/page.js");
    return emit([await context.withStore("read", (store) => pageOf(context, store, flags))], flags.out);
  }
  const result = await report(context, { ...flags, name, limit: limitOf(flags) });
  // CSV has no place for them.
  if (outputFormat(flags) === "csv") for (const note of result.notes) context.log.info(note);
  await print(reportOutput(result), flags);
}

export function define(command: Command): void {
  command
    .argument("[name]", "the report", CRAWL_STATS)
    .option("--list", "name and describe the reports")
    .option("--table <name>", "print only this table of the report, such as Crawl Stats' daily")
    .option("--limit <rows>", `the most rows of another report, or "all" (default: ${DEFAULT_ROW_LIMIT})`, parseLimit)
    .option("--against <day>", "for period-comparison: the first day of the earlier period", parseDay)
    .option("--queries <folder>", "a folder of your own reports, one .sql file each");
  addOutputFlags(addJoinFlags(addScopeFlags(command))).action(run);
}
