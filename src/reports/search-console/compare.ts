// Search Console's figures beside the logs', as tables.
import { Failure } from "../../errors.js";
import { query } from "../../store/queries.js";
import type { Row, Store } from "../../store/store.js";
import { countOf, dayRange, listOf } from "../../wording.js";
import { PURPOSE_HISTORY_DAYS } from "../crawl-stats.js";
import type { Finding } from "../problem.js";
import { withScope } from "../scope.js";
import { dnsFailures, phantomCrawls } from "./findings.js";
import { excessOf, findGaps } from "./gaps.js";
import { BREAKDOWNS, type Breakdown, isEnglish, UNANSWERED_LABELS } from "./labels.js";
import type { Export } from "./read.js";
import { type Day, type ExportFilter, matchExports, type Pairing, pairWithLogs, total } from "./stored.js";

/** Every row has `property`. */
export type ComparisonTables = Record<"totals" | "daily" | "hosts" | `by_${Breakdown}`, Row[]>;

export interface Comparison {
  findings: Finding[];
  notes: string[];
  tables: ComparisonTables;
}

type LogShare = { breakdown: Breakdown | "host"; label: string | null; requests: number; share: number };

const PACIFIC = "America/Los_Angeles";
/** No log line says that Google gave up on a chain of redirects. */
const UNLOGGED_LABELS = [...UNANSWERED_LABELS, "Redirect error"];
/** Logs that count this many times Search Console's figure get a note. */
const SURPLUS_RATIO = 1.2;

function sharedDays({ days }: Pairing): Day[] {
  return days.filter((day) => day.is_within_logs && day.logs !== null);
}

function totalsRow(pairing: Pairing): Row {
  const { days, timezone } = pairing;
  const shared = sharedDays(pairing);
  const sum = (column: "search_console" | "logs" | "search_console_bytes" | "logs_bytes"): number | null =>
    shared.length === 0 || shared.some((day) => day[column] === null) ? null : total(shared, (day) => day[column]);
  return {
    from: days[0]?.day ?? null,
    to: days.at(-1)?.day ?? null,
    timezone,
    days: days.length,
    requests: total(days, (day) => day.search_console),
    shared_days: shared.length,
    search_console: sum("search_console"),
    logs: sum("logs"),
    search_console_bytes: sum("search_console_bytes"),
    logs_bytes: sum("logs_bytes"),
  };
}

function dailyRows(pairing: Pairing): Row[] {
  const causes = new Map(findGaps(pairing).map(({ day, cause }) => [day, cause]));
  return pairing.days.map((row) => {
    const { day, search_console, logs, search_console_bytes, logs_bytes, search_console_ms, logs_ms } = row;
    const gap = logs === null ? null : excessOf(row);
    const cause = causes.get(row) ?? (logs !== null && !row.is_within_logs ? "part of a day" : null);
    return { day, search_console, logs, gap, cause, search_console_bytes, logs_bytes, search_console_ms, logs_ms };
  });
}

function hostRows({ newest, loggedHosts }: Pairing, logged: LogShare[]): Row[] {
  const nameless = loggedHosts.includes(null) && newest.hosts.length === 1;
  return newest.hosts.map(({ host, requests, status }) => {
    const counted = logged.find((row) => row.breakdown === "host" && row.label === (nameless ? null : host));
    return { host, search_console: requests, logs: counted?.requests ?? null, status };
  });
}

/** A label that one side lacks has a share of 0 there, unless that side cannot know it. */
function breakdownRows(breakdown: Breakdown, { shares }: Export, logged: LogShare[]): Row[] {
  const sharesOf = (rows: Omit<LogShare, "requests">[]): Map<string | null, number> =>
    new Map(rows.filter((row) => row.breakdown === breakdown).map(({ label, share }) => [label, share]));
  const [theirs, ours] = [sharesOf(shares), sharesOf(logged)];
  if (theirs.size === 0) return [];
  const isKnown = (label: string | null): boolean => label !== null && isEnglish(label, breakdown);
  const isTranslated = [...theirs.keys()].every(isKnown);
  return [...new Set([...theirs.keys(), ...ours.keys()])].map((label) => {
    const canBeLogged = ours.size > 0 && !ours.has(null) && isKnown(label) && !UNLOGGED_LABELS.includes(label ?? "");
    return {
      label,
      search_console_share: theirs.get(label) ?? (isTranslated && label !== null ? 0 : null),
      logs_share: ours.get(label) ?? (canBeLogged ? 0 : null),
    };
  });
}

function notesOf(pairing: Pairing): string[] {
  const { newest, timezone, loggedHosts } = pairing;
  const shared = sharedDays(pairing);
  const notes: string[] = [];
  const foreign = newest.shares.filter(({ breakdown, label }) => !isEnglish(label, breakdown));
  if (foreign.length > 0) {
    const labels = listOf(
      foreign.map(({ label }) => `"${label}"`),
      5,
    );
    notes.push(`Not recognised, and so not matched with the logs: ${labels}. Export in English to match them.`);
  }
  if (shared.length === 0) return notes;
  if (loggedHosts.includes(null)) notes.push(`The logs name no host, and are taken to be those of ${pairing.host}.`);
  const inExport = shared.filter(({ day }) => day >= newest.first_day && day <= newest.last_day).length;
  if (inExport < newest.days.length && newest.shares.length > 0) {
    notes.push(
      `Search Console gives hosts and breakdowns only for all of ${dayRange(newest.first_day, newest.last_day)}. ` +
        `Only ${inExport} of those ${countOf(newest.days.length, "day")} are compared, so they can differ for that reason alone.`,
    );
  }
  if (shared.length < PURPOSE_HISTORY_DAYS && newest.shares.length > 0) {
    notes.push('In a few weeks of logs, Discovery only means "first seen in these logs".');
  }
  const misfit = (column: "logs" | "pacific_logs"): number =>
    total(shared, (day) => Math.abs(day.search_console - (day[column] ?? 0)));
  if (misfit("pacific_logs") < misfit("logs") / 2) {
    notes.push(`The days match better in Pacific time than in ${timezone}: add --timezone ${PACIFIC}.`);
  }
  if (total(shared, (day) => day.logs) > total(shared, (day) => day.search_console) * SURPLUS_RATIO) {
    notes.push(
      "The logs count more than Search Console, which leaves out some requests, and those outside the property. " +
        "A log that was loaded twice, once as a filtered copy, has the same effect.",
    );
  }
  return notes;
}

async function logShares(store: Store, { newest, timezone, loggedHosts }: Pairing): Promise<LogShare[]> {
  return withScope(store, { from: newest.first_day, to: newest.last_day, timezone }, {}, (db) =>
    db.all<LogShare>(query("compare/breakdowns"), { hosts: JSON.stringify(loggedHosts) }),
  );
}

/** One scope for each property just imported: its exports' days, unless `scope` names others. */
function scopesOf(imported: Export[], scope: ExportFilter): ExportFilter[] {
  if (imported.length === 0) return [scope];
  return [...new Set(imported.map(({ property }) => property))].map((property) => {
    const days = imported.flatMap((one) => (one.property === property ? [one.first_day, one.last_day] : [])).sort();
    return scope.from || scope.to ? { ...scope, property } : { ...scope, property, from: days[0], to: days.at(-1) };
  });
}

/** Compares the properties of the exports just imported, or without any, all that are stored. */
export async function compare(store: Store, imported: Export[], scope: ExportFilter): Promise<Comparison> {
  const pairings: Pairing[] = [];
  for (const one of scopesOf(imported, scope)) {
    for (const match of await matchExports(store, one)) pairings.push(await pairWithLogs(store, match, one));
  }
  if (pairings.length === 0) {
    const [first] = imported;
    throw new Failure(
      first === undefined
        ? "no imported export has that site and those days; name a Search Console export: crawlwatch compare EXPORT"
        : `the export of ${first.property} for ${dayRange(first.first_day, first.last_day)} was kept, ` +
            "but it has nothing for that host and those days; check --host, --from and --to",
    );
  }
  const tables: ComparisonTables = {
    ...{ totals: [], daily: [], hosts: [] },
    ...{ by_response: [], by_file_type: [], by_purpose: [], by_googlebot_type: [] },
  };
  for (const pairing of pairings) {
    const logged = await logShares(store, pairing);
    const add = (name: keyof ComparisonTables, rows: Row[]): number =>
      tables[name].push(...rows.map((row) => ({ property: pairing.newest.property, ...row })));
    add("totals", [totalsRow(pairing)]);
    add("daily", dailyRows(pairing));
    add("hosts", hostRows(pairing, logged));
    for (const breakdown of BREAKDOWNS) add(`by_${breakdown}`, breakdownRows(breakdown, pairing.newest, logged));
  }
  const findings = pairings.flatMap((pairing) => [dnsFailures(pairing), phantomCrawls(pairing)]);
  return { findings, notes: [...new Set(pairings.flatMap(notesOf))], tables };
}
