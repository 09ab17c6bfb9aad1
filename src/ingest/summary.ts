import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { countOf, formatCount } from "../wording.js";
import { VERDICT } from "./judge.js";
import { MAX_HOSTS, OTHER_HOSTS } from "./load/kind-ids.js";
import type { Loaded } from "./load/loader.js";
import { type FailedFile, nameSome, type Tally } from "./tally.js";

export interface IngestSummary {
  /** Logs looked at, the failed and the unchanged included. */
  files: number;
  failed: number;
  /** New rows in `requests`: the sum of the next three. */
  added: number;
  verified: number;
  spoofed: number;
  unknown: number;
  /** Lines that name a crawler and could not be parsed. */
  rejected: number;
  warnings: string[];
  /** Files that were not opened, being as they were when last read. */
  unchanged: number;
  /** Rows that took the place of those the same lines gave under other options. */
  replaced: number;
  /** The crawlers' records that the formats leave out, such as a CDN's internal hops, by the reason. */
  dropped: Record<string, number>;
  failures: FailedFile[];
}

/** A row of queries/ingest/added.sql. */
interface Added {
  source: string;
  requests: number;
  replaced: number;
  verified: number;
  spoofed: number;
  unknown: number;
  claims: number;
  failed_claims: number;
  /** Those of them whose client is logged as a host name. */
  named_claims: number;
  failing_ip: string | null;
  failing_verdict: number | null;
  masked: number;
  layered: boolean;
}

/** So many rows are enough to tell whether a log repeats another. */
const REPEAT_SAMPLE_ROWS = 20_000;

function sourceWarnings(added: Added): string[] {
  const warnings: string[] = [];
  const source = `source "${added.source}"`;
  if (added.named_claims > 0) {
    warnings.push(
      `${source}: ${formatCount(added.named_claims)} of ${countOf(added.claims, "Googlebot claim")} cannot be verified, because the ` +
        "log has the client's host name instead of its address, and anyone can choose their address's name. In Apache, set " +
        "HostnameLookups Off, or log %a in place of %h",
    );
  }
  if (added.failed_claims - added.named_claims > added.claims / 2) {
    const from = added.failing_ip === null ? "have no address" : `come from ${added.failing_ip}`;
    const otherwise = added.failing_verdict === VERDICT.spoofed ? " If there is no proxy, they are impostors." : "";
    warnings.push(
      `${source}: ${formatCount(added.failed_claims)} of ${countOf(added.claims, "Googlebot claim")} did not verify, ` +
        `and the largest share ${from}. The log probably records a proxy or CDN instead of the client: log ` +
        "X-Forwarded-For and name the proxy with --trust-proxy (a CIDR range, or cloudflare), or read the CDN's own " +
        `logs.${otherwise}`,
    );
  }
  // About one real address in 256 ends in zero.
  if (added.masked >= 3 && added.masked > added.requests / 2) {
    warnings.push(
      `${source}: the addresses look masked (${formatCount(added.masked)} of ${formatCount(added.requests)} end in ` +
        "zero), so verification judges only the network that they lie in; switch off IP anonymisation to be sure",
    );
  }
  return warnings;
}

async function hostlessWarnings(store: Store, { times }: Loaded): Promise<string[]> {
  if (times === undefined) return [];
  const [started, ended] = times;
  const sources = await store.all<{ source: string; requests: number }>(query("ingest/hostless"), { started, ended });
  return sources.map(
    ({ source, requests }) =>
      `source "${source}": ${countOf(requests, "request")} without a host cannot be matched with the other layer's ` +
      "logs, and may be counted twice; read the logs again with --host",
  );
}

async function repeatWarnings(store: Store, { firstRowId, rows, times }: Loaded): Promise<string[]> {
  if (times === undefined) return [];
  const step = Math.ceil(rows / REPEAT_SAMPLE_ROWS);
  const copies = await store.all<{ name: string; original: string; repeated: number }>(query("ingest/repeated-lines"), {
    first_new_row: firstRowId,
    started: times[0],
    ended: times[1],
    step,
  });
  if (copies.length === 0) return [];
  const repeated = copies.reduce((sum, copy) => sum + copy.repeated, 0);
  return [
    `${nameSome(copies.map((copy) => copy.name))}: ${step > 1 ? "about " : ""}${countOf(repeated, "line")} repeat ` +
      `lines of ${nameSome([...new Set(copies.map((copy) => copy.original))])}. A filtered or concatenated copy is a ` +
      'new log, so those requests now count twice; remove the copy with "crawlwatch forget FILE"',
  ];
}

export async function summarise(
  store: Store,
  tally: Tally,
  loaded: Loaded,
  hasSeveralLogs: boolean,
): Promise<IngestSummary> {
  const sources =
    loaded.rows === 0 ? [] : await store.all<Added>(query("ingest/added"), { first_new_row: loaded.firstRowId });
  const total = (key: "verified" | "spoofed" | "unknown" | "replaced"): number =>
    sources.reduce((sum, source) => sum + source[key], 0);
  const [verified, spoofed, unknown, replaced] = [
    total("verified"),
    total("spoofed"),
    total("unknown"),
    total("replaced"),
  ];

  const warnings = [...tally.warnings(), ...sources.flatMap(sourceWarnings)];
  if (sources.some(({ layered }) => layered)) warnings.push(...(await hostlessWarnings(store, loaded)));
  if (hasSeveralLogs && sources.length > 0) warnings.push(...(await repeatWarnings(store, loaded)));
  if (replaced > 0) warnings.push(`replaced ${countOf(replaced, "row")} that had been read with other options`);
  if (loaded.firstRejected !== undefined) {
    const { file, reason } = loaded.firstRejected;
    warnings.push(
      `could not parse ${countOf(loaded.rejected, "line")} naming a crawler (${file}: ${reason}); ` +
        'list them with: crawlwatch sql "FROM rejected"',
    );
  }
  const dropped = tally.dropped();
  if (dropped.counts.length > 0) {
    const counts = dropped.counts.map(([why, count]) => `${formatCount(count)} ${why}`).join(", ");
    warnings.push(`${nameSome(dropped.names)}: left out crawlers' records that are no client's request: ${counts}`);
  }
  if (loaded.tooManyHosts) {
    warnings.push(
      `the logs name more hosts than the limit of ${formatCount(MAX_HOSTS)}, probably through forged Host headers; ` +
        `requests to further hosts are stored under the host ${OTHER_HOSTS}`,
    );
  }

  const failures = tally.failures();
  return {
    files: tally.files,
    failed: failures.length,
    added: verified + spoofed + unknown,
    verified,
    spoofed,
    unknown,
    rejected: loaded.rejected,
    warnings,
    unchanged: tally.unchanged,
    replaced,
    dropped: Object.fromEntries(dropped.counts),
    failures,
  };
}
