// What a check is, and the common kind: one query file and the words for its rows.
import { query } from "../../store/queries.js";
import type { Row } from "../../store/store.js";
import { type Finding, noProblem } from "../problem.js";
import type { Scoped } from "../scope.js";
import type { HostProfile, Unobservable } from "./hosts.js";

export interface Examination {
  db: Scoped;
  /** The hosts that Google crawled in the selection, busiest first. */
  profiles: HostProfile[];
  /** A query as the user can run it, narrowed as it was here and to one host. */
  runnable(sql: string, host: string | null): string;
}

export interface Check {
  name: string;
  headline: string;
  /** Gives a finding for each site, and may give one for a host that is none of them. */
  run(examination: Examination): Promise<Finding[]>;
}

export interface Explanation {
  severity: NonNullable<Finding["severity"]>;
  summary: string;
  consequence: string;
  action: string;
}

interface QueryCheck<Overall> {
  /** Also names its query, in queries/diagnose/. A host has the problem when the query gives rows for it. */
  name: string;
  headline: string;
  /** What is said of a host without the problem. */
  clear: string;
  /** What the logs must hold for a host to be called clear. The first need that is not met is the reason given. */
  needs?: ((profile: HostProfile) => Unobservable | undefined)[];
  /** Statements that tell the query what SQL cannot work out. */
  preamble?(db: Scoped): Promise<string>;
  /** `overall` has the columns named overall_*, without that prefix; `evidence` has the others. */
  explain(overall: Overall, evidence: Row[], db: Scoped): Explanation | Promise<Explanation>;
}

const OVERALL = "overall_";

function overallOf(row: Row): Row {
  const columns = Object.entries(row).filter(([name]) => name.startsWith(OVERALL));
  return Object.fromEntries(columns.map(([name, value]) => [name.slice(OVERALL.length), value]));
}

function evidenceOf(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([name]) => name !== "host" && !name.startsWith(OVERALL)));
}

function byHost(rows: Row[]): Map<string | null, Row[]> {
  const groups = new Map<string | null, Row[]>();
  for (const row of rows) {
    const host = row.host as string | null;
    if (!groups.get(host)?.push(row)) groups.set(host, [row]);
  }
  return groups;
}

export function queryCheck<Overall>({
  name,
  headline,
  clear,
  needs = [],
  preamble,
  explain,
}: QueryCheck<Overall>): Check {
  async function run({ db, profiles, runnable }: Examination): Promise<Finding[]> {
    const text = ((await preamble?.(db)) ?? "") + query(`diagnose/${name}`);
    const unobservable = new Map(
      profiles.map((profile) => [profile.host, needs.map((need) => need(profile)).find(Boolean)]),
    );
    const found = byHost(await db.all(text));
    const findings: Finding[] = [];
    for (const host of new Set([...unobservable.keys(), ...found.keys()])) {
      const reason = unobservable.get(host);
      const about = { check: name, headline, host };
      const [first, ...rest] = found.get(host) ?? [];
      if (first !== undefined) {
        const evidence = [first, ...rest].map(evidenceOf);
        const explanation = await explain(overallOf(first) as Overall, evidence, db);
        findings.push({ ...about, state: "found", visits: null, ...explanation, evidence, sql: runnable(text, host) });
      } else findings.push(noProblem(about, reason?.summary ?? clear, reason?.action));
    }
    return findings;
  }
  return { name, headline, run };
}
