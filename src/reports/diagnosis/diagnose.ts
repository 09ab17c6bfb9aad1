// Runs the checks, and ranks what they and the alert rules found.
import type { Episode } from "../../alerts/episode.js";
import { withVisits } from "../../alerts/stake.js";
import { query, sqlLiteral } from "../../store/queries.js";
import { countOf } from "../../wording.js";
import { type ChosenCrawlers, saidOf } from "../crawlers.js";
import { byStake, type Finding, findingOf, noProblem } from "../problem.js";
import { FEW_REQUESTS } from "../report.js";
import type { Needs, Period, Scoped } from "../scope.js";
import type { Check, Examination } from "./check.js";
import { CHECKS } from "./checks.js";
import type { HostProfile } from "./hosts.js";

export const DEFAULT_EVIDENCE_ROWS = 10;

export interface DiagnoseOptions {
  /** Alert episodes. Those that touch the selected host and period become findings. */
  episodes?: Episode[];
  /** Only the checks and rules of these names. */
  only?: string[];
}

export interface Diagnosis extends Period {
  timezone: string;
  crawler?: string;
  notes: string[];
  findings: Finding[];
}

const NO_CRAWL = {
  summary: "The selection holds no verified request from Google.",
  action: '"crawlwatch report" says why.',
};

type HostVisits = Pick<Finding, "host" | "visits">;

async function examine(db: Scoped, episodes: Episode[]): Promise<Examination> {
  const variables = await db.all<Record<"name" | "value" | "type", string>>(query("diagnose/shared/variables"));
  const settings = variables.map(({ name, value, type }) => `SET VARIABLE ${name} = ${sqlLiteral(value)}::${type};\n`);
  let hosts: HostVisits[] | undefined;
  return {
    db,
    episodes,
    async visitsOf(host) {
      hosts ??= await db.all<HostVisits>(query("diagnose/shared/host-visits"));
      return hosts.find((row) => row.host === host)?.visits ?? null;
    },
    profiles: await db.all<HostProfile>(query("diagnose/shared/hosts")),
    runnable: (sql, host) =>
      `${settings.join("")}${host === null ? "" : `SET VARIABLE selected_host = ${sqlLiteral(host)};\n`}${sql}`,
  };
}

/** Episodes are about Google's crawl alone. */
export function touches({ host, started, ended }: Episode, { scope, times, crawlers }: Scoped): boolean {
  const isInPeriod =
    (times.until === null || started < times.until) && (ended === null || ended >= (times.since ?? ""));
  return crawlers === undefined && isInPeriod && host === (scope.host ?? host);
}

function rankOf({ state, severity, episode }: Finding): number {
  const place = ["critical", "warning", "notice", "not-observable", "clear"].indexOf(severity ?? state);
  // What is happening now comes before a standing fault, and that before what is over.
  return place * 3 + ["open", undefined, "recovered"].indexOf(episode);
}

/** What a scope must be bound with for `diagnose`. `limit` is the most rows of evidence for each kind of problem. */
export function diagnosisNeeds(limit = DEFAULT_EVIDENCE_ROWS): Required<Omit<Needs, "narrowsViews">> {
  return { joins: {}, keeps: ["scoped_kinds", "host_days"], evidenceRows: limit };
}

export function checksFor(crawlers: ChosenCrawlers | undefined): Check[] {
  return CHECKS.filter(({ isGoogles }) => !(crawlers && isGoogles));
}

/** What Google documents of itself says nothing about what another operator will do. */
function saidOfCrawlers(finding: Finding, crawlers: ChosenCrawlers | undefined): Finding {
  if (crawlers === undefined) return finding;
  const { headline, summary, consequence, action } = finding;
  return {
    ...finding,
    headline: saidOf(crawlers, headline),
    summary: saidOf(crawlers, summary),
    consequence: crawlers.areGoogles ? consequence : null,
    action: action && saidOf(crawlers, action),
  };
}

/** The gravest finding first. */
export async function diagnose(db: Scoped, { episodes = [], only }: DiagnoseOptions = {}): Promise<Finding[]> {
  const isWanted = (name: string): boolean => only?.includes(name) ?? true;
  const touching = episodes.filter((episode) => touches(episode, db));
  // Search Console's clicks are joined only here.
  const findings = (
    await withVisits(
      db,
      touching.filter(({ rule }) => isWanted(rule)),
    )
  )
    .sort((a, b) => b.requests - a.requests)
    .map(findingOf);
  const examination = await examine(db, touching);
  for (const { name, headline, run } of checksFor(db.crawlers).filter((check) => isWanted(check.name))) {
    const results = await run(examination);
    findings.push(
      ...(results.length > 0
        ? results
        : [noProblem({ check: name, headline, host: db.scope.host ?? null }, NO_CRAWL.summary, NO_CRAWL.action)]),
    );
  }
  return findings
    .map((finding) => saidOfCrawlers(finding, db.crawlers))
    .sort((a, b) => byStake(a, b) || rankOf(a) - rankOf(b) || (b.visits ?? 0) - (a.visits ?? 0));
}

export async function scarcityNotes(db: Scoped): Promise<string[]> {
  const { requests } = await db.one<{ requests: number }>(query("diagnose/shared/few-requests"), {
    most: FEW_REQUESTS,
  });
  if (requests === 0 || requests === FEW_REQUESTS) return [];
  return [
    saidOf(db.crawlers, `With only ${countOf(requests, "request")} from Google, the checks have little to go on.`),
  ];
}
