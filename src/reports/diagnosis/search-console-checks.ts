// The checks that read the Search Console exports which `compare` has kept.
import type { Connection } from "../../store/connection.js";
import { type Finding, noProblem } from "../problem.js";
import { DNS_FAILURES, dnsFailures, HOW_TO_IMPORT, PHANTOM_CRAWLS, phantomCrawls } from "../search-console/findings.js";
import { type ExportFilter, type Match, matchExports, pairWithLogs } from "../search-console/stored.js";
import type { Check, Examination } from "./check.js";

type Judge = (match: Match, db: Connection, scope: ExportFilter) => Finding | Promise<Finding>;

/** `summary` is what is said of a site that no export is about. */
function exportCheck({ check, headline }: Pick<Finding, "check" | "headline">, summary: string, judge: Judge): Check {
  async function run({ db, profiles, visitsOf }: Examination): Promise<Finding[]> {
    const scope = { host: db.scope.host, ...db.period };
    const matches = await matchExports(db, scope);
    const findings: Finding[] = [];
    for (const match of matches) {
      const finding = await judge(match, db, scope);
      // What keeps Google from the server keeps it from every page.
      const isHarmful = finding.severity === "critical" || finding.severity === "warning";
      findings.push(isHarmful ? { ...finding, visits: await visitsOf(finding.host) } : finding);
    }
    const others = profiles.filter((profile) => !matches.some(({ loggedHosts }) => loggedHosts.includes(profile.host)));
    return [
      ...findings,
      ...others.map((profile) => noProblem({ check, headline, host: profile.host }, summary, HOW_TO_IMPORT)),
    ];
  }
  return { name: check, headline, isGoogles: true, run };
}

export const dnsCheck = exportCheck(DNS_FAILURES, "A request that fails in DNS never reaches a log.", dnsFailures);

export const phantomCheck = exportCheck(
  PHANTOM_CRAWLS,
  "There are no Search Console totals to set beside the logs.",
  async (match, db, scope) => phantomCrawls(await pairWithLogs(db, match, scope)),
);
