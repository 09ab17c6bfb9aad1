// What a check is, and the common kind: one query file and the words for its rows.
import type { Episode } from "../../alerts/episode.js";
import { groupBy } from "../../lists.js";
import { query } from "../../store/queries.js";
import type { Row } from "../../store/store.js";
import { type Finding, noProblem } from "../problem.js";
import type { Keepable, Scoped } from "../scope.js";
import type { HostProfile, Unobservable } from "./hosts.js";

export interface Examination {
  db: Scoped;
  /** The alert episodes that touch the selection. */
  episodes: Episode[];
  /** The hosts that Google crawled in the selection, busiest first. */
  profiles: HostProfile[];
  /** The visits at stake on a host as a whole. */
  visitsOf(host: string | null): Promise<number | null>;
  /** A query as the user can run it, narrowed as it was here and to one host. */
  runnable(sql: string, host: string | null): string;
}

export interface Check {
  name: string;
  headline: string;
  /** It rests on Google's own limits, addresses or reports, and so is left out for another crawler. */
  isGoogles?: boolean;
  /** Gives a finding for each site, and may give one for a host that is none of them. */
  run(examination: Examination): Promise<Finding[]>;
}

export interface Explanation {
  severity: NonNullable<Finding["severity"]>;
  summary: string;
  /** What is at stake, if it is not the query's `overall_visits`. A query without that column puts nothing at stake. */
  stake?: "host" | "nothing";
  consequence: string;
  action: string;
}

interface QueryCheck<Overall> extends Pick<Check, "isGoogles"> {
  /** Also names its query, in queries/diagnose/. A host has the problem when the query gives rows for it. */
  name: string;
  headline: string;
  /** What is said of a host without the problem. */
  clear: string;
  /** What the logs must hold for a host to be called clear. The first need that is not met is the reason given. */
  needs?: ((profile: HostProfile) => Unobservable | undefined)[];
  /** The query finds nothing on a host whose first need is not met, so it is not run if no host's is. */
  isIdleWithout?: boolean;
  /** The shared views that the query reads. */
  keeps?: Keepable[];
  /** Statements that tell the query what SQL cannot work out. */
  preamble?(db: Scoped, episodes: Episode[]): Promise<string>;
  /**
   * `overall` has the columns named overall_*, without that prefix, and `worst` the first row's others. It sees no
   * further row, so that the words cannot depend on how many are shown.
   */
  explain(overall: Overall, worst: Row, db: Scoped): Explanation | Promise<Explanation>;
}

type Described = Omit<Explanation, "stake"> & Pick<Finding, "visits" | "evidence">;

const OVERALL = "overall_";

function overallOf(row: Row): Row {
  const columns = Object.entries(row).filter(([name]) => name.startsWith(OVERALL));
  return Object.fromEntries(columns.map(([name, value]) => [name.slice(OVERALL.length), value]));
}

function evidenceOf(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([name]) => name !== "host" && !name.startsWith(OVERALL)));
}

export function queryCheck<Overall>(check: QueryCheck<Overall>): Check {
  const { name, headline, isGoogles, clear, needs = [] } = check;

  async function describe(rows: Row[], host: string | null, { db, visitsOf }: Examination): Promise<Described> {
    const [first = {}] = rows;
    const overall = overallOf(first);
    const explanation = await check.explain(overall as Overall, evidenceOf(first), db);
    const { stake = "visits" in overall ? undefined : "nothing", ...words } = explanation;
    const visits = stake === undefined ? (overall.visits as number | null) : await visitsOf(host);
    return { ...words, visits: stake === "nothing" && visits !== null ? 0 : visits, evidence: rows.map(evidenceOf) };
  }

  async function run(examination: Examination): Promise<Finding[]> {
    const { db, profiles, runnable } = examination;
    const unobservable = new Map(
      profiles.map((profile) => [profile.host, needs.map((need) => need(profile)).find(Boolean)]),
    );
    const isIdle = check.isIdleWithout && profiles.every((profile) => needs[0]?.(profile));
    if (!isIdle) await db.keep(check.keeps);
    const text = ((await check.preamble?.(db, examination.episodes)) ?? "") + query(`diagnose/${name}`);
    const found = groupBy(isIdle ? [] : await db.all(text), ({ host }) => host as string | null);
    const findings: Finding[] = [];
    for (const host of new Set([...unobservable.keys(), ...found.keys()])) {
      const [reason, rows] = [unobservable.get(host), found.get(host)];
      const about = { check: name, headline, host };
      findings.push(
        rows === undefined
          ? noProblem(about, reason?.summary ?? clear, reason?.action)
          : { ...about, state: "found", ...(await describe(rows, host, examination)), sql: runnable(text, host) },
      );
    }
    return findings;
  }
  return { name, headline, isGoogles, run };
}
