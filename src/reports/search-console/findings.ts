// The two checks that need Search Console's own counts.
import { sqlLiteral } from "../../store/queries.js";
import { countOf, dayRange, dayRuns, formatCount, formatShare, listOf } from "../../wording.js";
import { type Finding, noProblem } from "../problem.js";
import { type Cause, excessOf, findGaps, type Gap, isSilent } from "./gaps.js";
import { DNS_LABELS } from "./labels.js";
import { type Day, type Match, type Pairing, responseShare, total } from "./stored.js";

export const HOW_TO_IMPORT =
  'Export Crawl Stats from Search Console (Settings, Crawl stats) and run "crawlwatch compare EXPORT".';
const RUNS_NAMED = 3;
/** Fewer DNS failures than this, or than this share of one average day, cannot have spoilt a day. */
const DNS_FEWEST = 3;
const DNS_SHARE_OF_DAY = 0.05;
const DNS_WARNING_SHARE = 0.01;
const DNS_CRITICAL_SHARE = 0.05;

const CAUSES: Record<Cause, { why: string; action: string; consequence?: string }> = {
  "robots.txt": {
    why: "robots.txt was unavailable, and Search Console counts the fetches that Google gave up",
    action:
      'Make /robots.txt answer 200 or 404 at all times; "crawlwatch report robots-fetches" shows when it did not.',
    consequence: "While robots.txt fails, Google stops crawling the host for about 12 hours.",
  },
  "no answer": {
    why: "Google got no answer (a DNS or connection failure), so no server logged the request",
    action: "Check DNS, and any firewall that drops connections, for those days.",
    consequence: "Google slows down at once, and removes URLs that it cannot reach within days.",
  },
  "missing logs": { why: "logs are missing", action: "Ingest the missing logs." },
  "missing host": {
    why: "the export also counts hosts whose logs are not in this comparison",
    action: "Ingest the other hosts' logs, or export the Crawl Stats of this host alone.",
  },
  "unverified requests": {
    why: "the logs hold Googlebot requests that could not be verified",
    action: "If the logs record a proxy as the client, ingest them again with --trust-proxy.",
  },
  "sampled logs": { why: "the logs are sampled", action: "Compare with logs that are not sampled." },
  "CDN cache": {
    why: "there are no CDN logs, so a CDN cache in front of the server may have answered",
    action: "If there is a CDN, ingest its logs; if not, look for a server whose logs are missing.",
  },
  unexplained: {
    why: "nothing in the logs or the export explains it",
    action: "Look for a filter on the log delivery, or a second CDN.",
  },
};

export const PHANTOM_CRAWLS = { check: "phantom-crawls", headline: "Crawls that only Search Console counts" };
export const DNS_FAILURES = { check: "dns-failures", headline: "DNS failures" };

function nameDays(days: { day: string }[]): string {
  return listOf(dayRuns(days.map(({ day }) => day)), RUNS_NAMED);
}

function counts(days: Day[]): string {
  const logs = formatCount(total(days, (day) => day.logs));
  return `Search Console counts ${countOf(
    total(days, (day) => day.search_console),
    "request",
  )} and the logs ${logs}`;
}

function gapSql({ newest, loggedHosts, timezone }: Pairing, gaps: Gap[]): string {
  const hosts = loggedHosts.map((host) => (host === null ? "host IS NULL" : `host = ${sqlLiteral(host)}`));
  return `SELECT day, requests AS search_console, logs
FROM search_console
LEFT JOIN (
  SELECT timezone(${sqlLiteral(timezone)}, timezone('UTC', ts))::DATE AS day, count(*) AS logs
  FROM crawl WHERE ${hosts.join(" OR ")} GROUP BY day
) USING (day)
WHERE property = ${sqlLiteral(newest.property)} AND day BETWEEN '${gaps[0]?.day.day}' AND '${gaps.at(-1)?.day.day}'
ORDER BY day;`;
}

export function phantomCrawls(pairing: Pairing): Finding {
  const { host, days } = pairing;
  const about = { ...PHANTOM_CRAWLS, host };
  const shared = days.filter((day) => day.is_within_logs);
  if (shared.every((day) => day.logs === null)) {
    const period = days.length === 0 ? "this period" : dayRange(days[0]?.day ?? "", days.at(-1)?.day ?? "");
    return noProblem(about, `No log of ${host} covers a whole day of ${period}.`, "Ingest its logs for those days.");
  }
  const gaps = findGaps(pairing);
  if (gaps.length === 0) {
    return noProblem(about, `Over ${countOf(shared.length, "day")}, ${counts(shared)}. No day is far above the logs.`);
  }
  const causes = [...new Set(gaps.map(({ cause }) => cause))]
    .map((name) => ({ ...CAUSES[name], days: gaps.filter(({ cause }) => cause === name).map(({ day }) => day) }))
    .sort((a, b) => total(b.days, excessOf) - total(a.days, excessOf));
  const consequence = causes.flatMap((cause) => cause.consequence ?? []).join(" ");
  return {
    ...about,
    state: "found",
    severity: consequence ? "warning" : "notice",
    summary: [
      `On ${gaps.length} of ${countOf(shared.length, "day")}, ${counts(gaps.map(({ day }) => day))}.`,
      ...causes.map((cause) => `The likely cause on ${nameDays(cause.days)}: ${cause.why}.`),
    ].join(" "),
    visits: null,
    consequence: consequence || "The gap itself costs nothing, but reports and alerts miss what Google got in it.",
    action: causes.map((cause) => cause.action).join(" "),
    evidence: gaps.map(({ day: { day, search_console, logs }, cause }) => ({ day, search_console, logs, cause })),
    sql: gapSql(pairing, gaps),
  };
}

export function dnsFailures({ newest, host }: Match): Finding {
  const about = { ...DNS_FAILURES, host };
  const { property, first_day, last_day } = newest;
  const period = dayRange(first_day, last_day);
  const responses = newest.shares.filter(({ breakdown }) => breakdown === "response");
  if (responses.length === 0) return noProblem(about, "The export has no table of responses.", HOW_TO_IMPORT);
  const requests = total(newest.days, (day) => day.requests);
  const share = responseShare(newest, DNS_LABELS);
  if (share === 0) return noProblem(about, `Search Console reports no DNS failure for ${period}.`);
  const failed = `${formatShare(share)} of Google's requests to ${property} (about ${formatCount(share * requests)}) failed in DNS`;
  if (share * requests < Math.max(DNS_FEWEST, (DNS_SHARE_OF_DAY * requests) / newest.days.length)) {
    return noProblem(about, `For ${period}, ${failed}, which is too few to matter.`);
  }
  const silent = newest.days.filter(({ requests, bytes }) => isSilent(requests, bytes));
  const troubled = newest.hosts.filter(({ status }) => status?.startsWith("Problems"));
  return {
    ...about,
    state: "found",
    severity: share >= DNS_CRITICAL_SHARE ? "critical" : share >= DNS_WARNING_SHARE ? "warning" : "notice",
    summary: [
      `For ${period}, ${failed}.`,
      silent.length > 0
        ? `Google downloaded next to nothing on ${nameDays(silent)}.`
        : "The export does not say on which days.",
      ...(troubled.length > 0
        ? [
            `Search Console marks problems on ${listOf(
              troubled.map((row) => row.host),
              3,
            )}.`,
          ]
        : []),
    ].join(" "),
    visits: null,
    consequence: CAUSES["no answer"].consequence ?? null,
    action:
      "Open Host status in Crawl Stats for the days and hosts. Check that each host resolves, " +
      "and that no firewall or rate limit at the name servers refuses Google.",
    evidence: responses
      .filter(({ label }) => DNS_LABELS.includes(label))
      .map(({ label, share }) => ({ response: label, share, requests: Math.round(share * requests) })),
    sql: `SELECT * FROM search_console_shares WHERE property = ${sqlLiteral(property)} AND label LIKE 'DNS%' ORDER BY last_day;`,
  };
}
