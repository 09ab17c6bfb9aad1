import type { Episode } from "../../alerts/episode.js";
import type { Finding } from "../finding.js";

/** An episode that is over ranks a step lower than it did while open. */
function severityOf({ state, severity }: Episode): Finding["severity"] {
  if (state === "open") return severity;
  return severity === "critical" ? "warning" : "notice";
}

export function episodeFinding(episode: Episode): Finding {
  const { id, rule, host, state, started, ended, requests, urls, examples, summary, consequence, action, sql } =
    episode;
  return {
    check: rule,
    host,
    state: "found",
    severity: severityOf(episode),
    summary: summary.replace(consequence, "").trim(),
    consequence,
    action,
    evidence: [{ id, state, started, ended, requests, urls, examples }],
    sql,
    episode: state,
  };
}
