import type { Command } from "commander";
import { diagnosisOutput } from "../render/findings.js";
import { DEFAULT_EVIDENCE_ROWS, diagnose } from "../reports/diagnosis/diagnose.js";
import { emptyNotes, filterNotes, sourceNotes } from "../reports/notes.js";
import { select } from "../reports/selection.js";
import { createContext } from "./context.js";
import { addJoinFlags, createJoin, type JoinFlags } from "./joins.js";
import { addOutputFlags, type CommonFlags, type OutputFlags } from "./options.js";
import { print } from "./print.js";
import { addSelectionFlags, parseLimit, type SelectionFlags, toSelection } from "./selection.js";

interface DiagnoseFlags extends CommonFlags, OutputFlags, SelectionFlags, JoinFlags {
  limit?: number;
  sql?: boolean;
}

async function run(flags: DiagnoseFlags): Promise<void> {
  const { config, log, withStore } = await createContext(flags);
  const selection = toSelection(flags, config);
  const diagnosis = await withStore("read", async (store) => {
    const period = await select(store, selection, config);
    const notes = [
      ...(await emptyNotes(store, selection)),
      ...filterNotes(selection),
      ...(await sourceNotes(store, [])),
      ...(await createJoin({ config, log }, flags)(store, { host: selection.host })),
    ];
    return { ...period, timezone: selection.timezone, notes, findings: await diagnose(store, { limit: flags.limit }) };
  });
  await print(diagnosisOutput(diagnosis, flags.sql), flags);
}

export function define(command: Command): void {
  command
    .option("--limit <rows>", `the most rows of evidence, or "all" (default: ${DEFAULT_EVIDENCE_ROWS})`, parseLimit)
    .option("--sql", "also print the query behind each finding");
  addOutputFlags(addJoinFlags(addSelectionFlags(command))).action(run);
}
