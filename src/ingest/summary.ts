import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { countOf, formatCount, listOf } from "../wording.js";
import { VERDICT } from "./judge.js";
import { MAX_HOSTS, OTHER } from "./load/kind-ids.js";
import type { Loaded } from "./load/loader.js";
import { type FailedFile, MAX_NAMES, type Receipts } from "./receipts.js";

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
  /** Requests that a copy of a log repeats, and that were not counted again. */
  copied: number;
  /** New visits. Only there if they are on. */
  visits?: number;
  /** The crawlers' records that the formats leave out, such as a CDN's internal hops, by the reason. */
  dropped: Record<string, number>;
  failures: FailedFile[];
  /** Requests that `keepDays` dropped, if it is set. */
  expired?: number;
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

/** A row of queries/copies/repeats.sql. */
interface Repeat {
  name: string;
  original: string;
  requests: number;
  visits: number;
  /** Those of them for which the later log had the better row. */
  improved: number;
}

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
  // About one real address in 256 ends in zero.
  if (added.masked >= 3 && added.masked > added.requests / 2) {
    warnings.push(
      `${source}: the addresses look masked (${formatCount(added.masked)} of ${formatCount(added.requests)} end in ` +
        "zero), so verification judges only the network that they lie in; switch off IP anonymisation to be sure",
    );
  } else if (added.failed_claims - added.named_claims > added.claims / 2) {
    const from = added.failing_ip === null ? "have no address" : `come from ${added.failing_ip}`;
    const otherwise = added.failing_verdict === VERDICT.spoofed ? " If there is no proxy, they are impostors." : "";
    warnings.push(
      `${source}: ${formatCount(added.failed_claims)} of ${countOf(added.claims, "Googlebot claim")} did not verify, ` +
        `and the largest share ${from}. The log probably records a proxy or CDN instead of the client: log ` +
        "X-Forwarded-For and name the proxy with --trust-proxy (a CIDR range, or cloudflare), or read the CDN's own " +
        `logs.${otherwise}`,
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

function repeatWarning(repeats: Repeat[]): string {
  const sum = (key: "requests" | "visits" | "improved"): number =>
    repeats.reduce((total, repeat) => total + repeat[key], 0);
  const copies = [...new Set(repeats.map(({ name }) => name))];
  const originals = new Set(
    repeats.map(({ name, original }) => (name === original ? "the file as it was before" : original)),
  );
  const visits = sum("visits") > 0 ? ` and ${countOf(sum("visits"), "visit")}` : "";
  const improved =
    sum("improved") > 0 ? `, and ${formatCount(sum("improved"))} now have the copy's better address or host` : "";
  return `${listOf(copies, MAX_NAMES)}: a copy, in whole or in part, of ${listOf([...originals], MAX_NAMES)}. The ${countOf(sum("requests"), "request")}${visits} in both count once${improved}`;
}

async function addedVisits(store: Store, { visits: { firstId, offered, dropped } }: Loaded): Promise<number> {
  if (offered === 0) return 0;
  const { visits } = await store.one<{ visits: number }>(query("ingest/added-visits"), { first_new_visit: firstId });
  return Math.max(0, visits - dropped);
}

export async function summarise(store: Store, receipts: Receipts, loaded: Loaded): Promise<IngestSummary> {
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

  const warnings = [...receipts.warnings(), ...sources.flatMap(sourceWarnings)];
  if (sources.some(({ layered }) => layered)) warnings.push(...(await hostlessWarnings(store, loaded)));
  const repeats = loaded.rows + loaded.visits.offered === 0 ? [] : await store.all<Repeat>(query("copies/repeats"));
  if (repeats.length > 0) warnings.push(repeatWarning(repeats));
  if (replaced > 0) warnings.push(`replaced ${countOf(replaced, "row")} that had been read with other options`);
  if (loaded.firstRejected !== undefined) {
    const { file, reason } = loaded.firstRejected;
    warnings.push(
      `could not parse ${countOf(loaded.rejected, "line")} naming a crawler (${file}: ${reason}); ` +
        'list them with: crawlwatch sql "FROM rejected"',
    );
  }
  const dropped = receipts.dropped();
  if (dropped.counts.length > 0) {
    const counts = dropped.counts.map(([why, count]) => `${formatCount(count)} ${why}`).join(", ");
    warnings.push(
      `${listOf(dropped.names, MAX_NAMES)}: left out crawlers' records that are no client's request: ${counts}`,
    );
  }
  if (loaded.overflowed.has("hosts")) {
    warnings.push(
      `the logs name more hosts than the limit of ${formatCount(MAX_HOSTS)}, probably through forged Host headers; ` +
        `requests to further hosts are stored under the host ${OTHER}`,
    );
  }
  if (loaded.overflowed.has("kinds")) {
    warnings.push(
      "the logs have more different user agents, methods and the like than are told apart, probably made up by an " +
        `impostor; further requests are stored with ${OTHER} in those columns`,
    );
  }

  const failures = receipts.failures();
  return {
    files: receipts.files,
    failed: failures.length,
    added: verified + spoofed + unknown,
    verified,
    spoofed,
    unknown,
    rejected: loaded.rejected,
    warnings,
    unchanged: receipts.unchanged,
    replaced,
    copied: repeats.reduce((sum, { requests }) => sum + requests, 0),
    ...(receipts.hasVisits && { visits: await addedVisits(store, loaded) }),
    dropped: Object.fromEntries(dropped.counts),
    failures,
  };
}
