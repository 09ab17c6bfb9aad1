// What a check is, and the common kind: one query file and the words for its rows.
import { query } from "../../store/queries.js";
import type { Row, Store } from "../../store/store.js";
import type { Finding } from "../finding.js";
import type { Site } from "./sites.js";

export interface Examination {
  store: Store;
  /** The hosts that Google crawled in the selection, busiest first. */
  sites: Site[];
  /** A query as the user can run it, narrowed as it was here and to one host. */
  runnable(sql: string, host: string | null): string;
}

export interface Check {
  name: string;
  /** Gives a finding for each site, and may give one for a host that is none of them. */
  run(examination: Examination): Promise<Finding[]>;
}

/** Why a check cannot be made, and where to look instead. */
export interface Blindness {
  summary: string;
  action: string;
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
  /** What is said of a host without the problem. */
  clear: string;
  /** What the logs must hold for a host to be called clear. The first need that is not met is the reason given. */
  needs?: ((site: Site) => Blindness | undefined)[];
  /** Statements that tell the query what SQL cannot work out. */
  preamble?(store: Store): Promise<string>;
  /** `overall` has the columns named overall_*, without that prefix; `evidence` has the others. */
  explain(overall: Overall, evidence: Row[], store: Store): Explanation | Promise<Explanation>;
}

const OVERALL = "overall_";
const EMPTY = { severity: null, consequence: null, action: null, evidence: [], sql: null };

export function notObservable(check: string, host: string | null, blindness: Blindness): Finding {
  return { check, host, state: "not-observable", ...EMPTY, ...blindness };
}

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

export function queryCheck<Overall>({ name, clear, needs = [], preamble, explain }: QueryCheck<Overall>): Check {
  async function run({ store, sites, runnable }: Examination): Promise<Finding[]> {
    const text = ((await preamble?.(store)) ?? "") + query(`diagnose/${name}`);
    const blind = new Map(sites.map((site) => [site.host, needs.map((need) => need(site)).find(Boolean)]));
    const found = byHost(await store.all(text));
    const findings: Finding[] = [];
    for (const host of new Set([...blind.keys(), ...found.keys()])) {
      const blindness = blind.get(host);
      const [first, ...rest] = found.get(host) ?? [];
      if (first !== undefined) {
        const evidence = [first, ...rest].map(evidenceOf);
        const explanation = await explain(overallOf(first) as Overall, evidence, store);
        findings.push({ check: name, host, state: "found", ...explanation, evidence, sql: runnable(text, host) });
      } else if (blindness !== undefined) findings.push(notObservable(name, host, blindness));
      else findings.push({ check: name, host, state: "clear", ...EMPTY, summary: clear });
    }
    return findings;
  }
  return { name, run };
}
