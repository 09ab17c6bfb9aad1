// Runs the checks, and ranks what they and the alert rules found.
import type { Episode } from "../../alerts/episode.js";
import { query, sqlLiteral } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { countOf } from "../../wording.js";
import type { Finding } from "../finding.js";
import { type Examination, notObservable } from "./check.js";
import { CHECKS } from "./checks.js";
import { episodeFinding } from "./episodes.js";
import type { Site } from "./sites.js";

export const DEFAULT_EVIDENCE_ROWS = 10;

/** Below this, silence from the checks means little. */
const FEW_REQUESTS = 100;

export interface DiagnoseOptions {
  /** Alert episodes. Those that touch the selected host and period become findings. */
  episodes?: Episode[];
  /** Only the checks and rules of these names. */
  only?: string[];
  /** The most rows of evidence for a finding, or for each kind of problem in it. */
  limit?: number;
}

interface Scope {
  host: string | null;
  since: string | null;
  until: string | null;
}

const NO_CRAWL = {
  summary: "The selection holds no verified request from Google.",
  action: '"crawlwatch report" says why.',
};

async function examine(store: Store): Promise<Examination> {
  const variables = await store.all<Record<"name" | "value" | "type", string>>(query("diagnose/shared/variables"));
  const settings = variables.map(({ name, value, type }) => `SET VARIABLE ${name} = ${sqlLiteral(value)}::${type};\n`);
  return {
    store,
    sites: await store.all<Site>(query("diagnose/shared/sites")),
    runnable: (sql, host) =>
      `${settings.join("")}${host === null ? "" : `SET VARIABLE selected_host = ${sqlLiteral(host)};\n`}${sql}`,
  };
}

function touches({ host, started, ended }: Episode, scope: Scope): boolean {
  const isInPeriod =
    (scope.until === null || started < scope.until) && (ended === null || ended >= (scope.since ?? ""));
  return isInPeriod && host === (scope.host ?? host);
}

function rankOf({ state, severity, episode }: Finding): number {
  const place = ["critical", "warning", "notice", "not-observable", "clear"].indexOf(severity ?? state);
  // What is happening now comes before a standing fault, and that before what is over.
  return place * 3 + ["open", undefined, "recovered"].indexOf(episode);
}

/**
 * Diagnoses what `select` last chose, the gravest finding first. For the checks that need a sitemap or robots.txt,
 * call `loadJoins` before.
 */
export async function diagnose(store: Store, options: DiagnoseOptions = {}): Promise<Finding[]> {
  const { episodes = [], only, limit = DEFAULT_EVIDENCE_ROWS } = options;
  const isWanted = (name: string): boolean => only?.includes(name) ?? true;
  const scope = await store.one<Scope>(query("diagnose/shared/scope"));
  const findings = episodes
    .filter((episode) => isWanted(episode.rule) && touches(episode, scope))
    .sort((a, b) => b.requests - a.requests)
    .map(episodeFinding);
  try {
    await store.run(query("diagnose/shared/roll-up"), { evidence_rows: Number.isFinite(limit) ? limit : null });
    const examination = await examine(store);
    for (const { name, run } of CHECKS.filter((check) => isWanted(check.name))) {
      const results = await run(examination);
      findings.push(...(results.length > 0 ? results : [notObservable(name, scope.host, NO_CRAWL)]));
    }
  } finally {
    await store.run(query("diagnose/shared/drop-roll-up"));
  }
  return findings.sort((a, b) => rankOf(a) - rankOf(b));
}

export async function scarcityNotes(store: Store): Promise<string[]> {
  const { requests } = await store.one<{ requests: number }>(query("diagnose/shared/few-requests"), {
    most: FEW_REQUESTS,
  });
  if (requests === 0 || requests === FEW_REQUESTS) return [];
  return [`With only ${countOf(requests, "request")} from Google, the checks have little to go on.`];
}
