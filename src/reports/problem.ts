// What is wrong, whether a rule or a check found it. The terminal, the page and messages all show this one shape.
// `Episode` and `Finding` are the JSON that `alerts` and `diagnose` print it as.
import type { Episode, Severity } from "../alerts/episode.js";
import type { Row } from "../store/connection.js";

export interface Problem {
  /** Null for logs that name no host. */
  host: string | null;
  /** In a few words. */
  headline: string;
  severity: Severity | "notice";
  /** What happened, where, since when and how much. */
  summary: string;
  /**
   * The visits from search that are at stake, or null if unknown. Sum them over distinct URLs with the one definition,
   * schemas/macros/visits_at_stake.sql.
   */
  visits: number | null;
  /** What Google does about it. */
  consequence: string | null;
  /** The next step. */
  action: string | null;
  evidence: Row[];
  /** The query behind the evidence, ready to run. */
  sql: string | null;
}

/** What one check says about one host. A finding that is not `found` has no severity, and its action says where to look. */
export interface Finding extends Omit<Problem, "severity"> {
  check: string;
  state: "found" | "clear" | "not-observable";
  severity: Problem["severity"] | null;
  /** Only for an alert episode: whether it is over. */
  episode?: Episode["state"];
}

export function isProblem(finding: Finding): finding is Finding & Problem {
  return finding.state === "found";
}

/** A check that found nothing, or, with an `action`, that the logs cannot support. */
export function noProblem(
  check: Pick<Finding, "check" | "headline" | "host">,
  summary: string,
  action: string | null = null,
): Finding {
  const state = action === null ? "clear" : "not-observable";
  return { ...check, state, severity: null, summary, visits: null, consequence: null, action, evidence: [], sql: null };
}

export function problemOf({
  host,
  headline,
  severity,
  summary,
  visits,
  consequence,
  action,
  examples,
  sql,
}: Episode): Problem {
  const evidence = examples.map((url) => ({ url }));
  return {
    host,
    headline,
    severity,
    summary: summary.replace(consequence, "").trim(),
    // An episode that an earlier version queued has none.
    visits: visits ?? null,
    consequence,
    action,
    evidence,
    sql,
  };
}

/** Beside the checks, an episode that is over ranks a step lower than it did while open. */
export function findingOf(episode: Episode): Finding {
  const { id, rule, state, severity, started, ended, requests, urls, examples } = episode;
  return {
    check: rule,
    state: "found",
    ...problemOf(episode),
    severity: state === "open" ? severity : severity === "critical" ? "warning" : "notice",
    evidence: [{ id, state, started, ended, requests, urls, examples }],
    episode: state,
  };
}

export type Stake = Pick<Finding, "severity" | "visits" | "episode">;

/**
 * Sorts what is critical first, and then by the visits that are still at stake. An open episode is not put behind
 * anything for want of a count. It leaves ties, and so everything where no visits are known, to the caller.
 */
export function byStake(a: Stake, b: Stake): number {
  const urgency = ({ severity, episode }: Stake): number => Number(severity === "critical" && episode !== "recovered");
  const stake = ({ visits, episode }: Stake): number =>
    episode === "recovered" ? 0 : (visits ?? (episode === "open" ? Number.MAX_SAFE_INTEGER : 0));
  return urgency(b) - urgency(a) || stake(b) - stake(a);
}
