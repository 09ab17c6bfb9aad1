import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { type DiagnoseOptions, diagnose } from "../app/diagnose.js";
import { diagnosisOutput } from "../render/findings.js";
import { DEFAULT_EVIDENCE_ROWS } from "../reports/diagnosis/diagnose.js";
import { contextOf } from "./context.js";
import { addOutputFlags, limitOf, type OutputFlags, outputFormat } from "./output-flags.js";
import { print } from "./print.js";
import { addJoinFlags, addScopeFlags, parseLimit } from "./scope.js";

async function run(
  checks: string[],
  flags: CommonOptions & OutputFlags & DiagnoseOptions & { sql?: boolean },
): Promise<void> {
  const context = await contextOf(flags);
  const diagnosis = await diagnose(context, { ...flags, checks, limit: limitOf(flags) });
  // CSV has no place for them.
  if (outputFormat(flags) === "csv") for (const note of diagnosis.notes) context.log.info(note);
  await print(diagnosisOutput(diagnosis, flags.sql), flags);
}

export function define(command: Command): void {
  command
    .argument("[check...]", "only these checks or alert rules")
    .option("--limit <rows>", `the most rows of evidence, or "all" (default: ${DEFAULT_EVIDENCE_ROWS})`, parseLimit)
    .option("--sql", "also print the query behind each finding");
  addOutputFlags(addJoinFlags(addScopeFlags(command))).action(run);
}
