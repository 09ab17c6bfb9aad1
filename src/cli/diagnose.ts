import type { Command } from "commander";
import { RULES } from "../alerts/catalogue.js";
import { findAlerts } from "../alerts/find.js";
import { UsageError } from "../errors.js";
import { diagnosisOutput } from "../render/findings.js";
import { CHECKS } from "../reports/diagnosis/checks.js";
import { DEFAULT_EVIDENCE_ROWS, diagnose, scarcityNotes } from "../reports/diagnosis/diagnose.js";
import { emptyNotes, filterNotes, sourceNotes } from "../reports/notes.js";
import { giveHost, select } from "../reports/selection.js";
import { createContext } from "./context.js";
import { addJoinFlags, createJoin, type JoinFlags } from "./joins.js";
import { addOutputFlags, type CommonFlags, type OutputFlags } from "./options.js";
import { outputFormat, print } from "./print.js";
import { addSelectionFlags, parseLimit, type SelectionFlags, toSelection } from "./selection.js";

interface DiagnoseFlags extends CommonFlags, OutputFlags, SelectionFlags, JoinFlags {
  limit?: number;
  sql?: boolean;
}

function checkNames(names: string[]): void {
  const known = [...CHECKS, ...RULES].map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = /[./]/.test(unknown) ? ` To diagnose a log, load it first: crawlwatch ingest ${unknown}.` : "";
  throw new UsageError(`there is no check "${unknown}".${hint} The checks are ${known.join(", ")}`);
}

async function run(names: string[], flags: DiagnoseFlags): Promise<void> {
  checkNames(names);
  const { config, log, withStore } = await createContext(flags);
  const selection = toSelection(flags, config);
  const { host, timezone } = selection;
  const only = names.length > 0 ? names : undefined;
  const wantsEpisodes = RULES.some(({ name }) => only?.includes(name) ?? true);
  const diagnosis = await withStore("read", async (store) => {
    const hostNotes = await giveHost(store, host);
    const episodes = wantsEpisodes ? (await findAlerts(store, { config: { ...config, timezone }, host })).alerts : [];
    const period = await select(store, selection, config);
    const notes = [
      ...hostNotes,
      ...(await emptyNotes(store, selection)),
      ...(await scarcityNotes(store)),
      ...filterNotes(selection),
      ...(await sourceNotes(store, [])),
      ...(await createJoin({ config, log }, flags)(store, { host })),
    ];
    if (episodes.length > 0 && (selection.path ?? selection.segment))
      notes.push("Alert episodes are about the whole host.");
    return { ...period, timezone, notes, findings: await diagnose(store, { episodes, only, limit: flags.limit }) };
  });
  // CSV has no place for them.
  if (outputFormat(flags) === "csv") for (const note of diagnosis.notes) log.info(note);
  await print(diagnosisOutput(diagnosis, flags.sql), flags);
}

export function define(command: Command): void {
  command
    .argument("[check...]", "only these checks or alert rules")
    .option("--limit <rows>", `the most rows of evidence, or "all" (default: ${DEFAULT_EVIDENCE_ROWS})`, parseLimit)
    .option("--sql", "also print the query behind each finding");
  addOutputFlags(addJoinFlags(addSelectionFlags(command))).action(run);
}
