// The checks that read the Search Console exports which `compare` has kept.
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import type { Finding } from "../finding.js";
import { dnsFailures, HOW_TO_IMPORT, phantomCrawls } from "../search-console/findings.js";
import { type Match, matchExports, pairWithLogs, type Scope } from "../search-console/stored.js";
import { type Check, type Examination, notObservable } from "./check.js";

type Judge = (match: Match, store: Store, scope: Scope) => Finding | Promise<Finding>;

/** `summary` is what is said of a site that no export is about. */
function exportCheck(name: string, summary: string, judge: Judge): Check {
  async function run({ store, sites }: Examination): Promise<Finding[]> {
    const { host, ...days } = await store.one<Record<"host" | "from" | "to", string | null>>(query("compare/scope"));
    const scope = { host: host ?? undefined, ...days };
    const matches = await matchExports(store, scope);
    const findings: Finding[] = [];
    for (const match of matches) findings.push(await judge(match, store, scope));
    const others = sites.filter((site) => !matches.some(({ loggedHosts }) => loggedHosts.includes(site.host)));
    return [...findings, ...others.map((site) => notObservable(name, site.host, { summary, action: HOW_TO_IMPORT }))];
  }
  return { name, run };
}

export const dnsCheck = exportCheck("dns-failures", "A request that fails in DNS never reaches a log.", dnsFailures);

export const phantomCheck = exportCheck(
  "phantom-crawls",
  "There are no Search Console totals to set beside the logs.",
  async (match, store, scope) => phantomCrawls(await pairWithLogs(store, match, scope)),
);
