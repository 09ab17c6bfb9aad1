import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { CrawlerChoice } from "../../src/crawlers/catalogue.js";
import { rangesFrom } from "../../src/crawlers/ranges.js";
import { createVerifier } from "../../src/crawlers/verifier.js";
import type { Entry } from "../../src/formats/entry.js";
import { createJudge } from "../../src/ingest/judge.js";
import { keyOf } from "../../src/ingest/keys.js";
import { Ledger } from "../../src/ingest/ledger.js";
import { Loader } from "../../src/ingest/load/loader.js";
import type { Span, VisitorCount } from "../../src/ingest/piece.js";
import { beginRead, type Read } from "../../src/ingest/read.js";
import { BatchBuilder } from "../../src/ingest/scan/batch.js";
import { SLOT_MS } from "../../src/ingest/scan/visitors/answers.js";
import { addTime, mergeSpans } from "../../src/ingest/spans.js";
import { openStore } from "../../src/store/open.js";
import type { Store } from "../../src/store/store.js";
import { scratch } from "./cli.js";

export const AGENTS = {
  desktop: "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
  smartphone:
    "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.7390.122 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
  image: "Googlebot-Image/1.0",
  other: "Mozilla/5.0 (compatible; GoogleOther)",
  bingbot: "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
  adsbot: "AdsBot-Google (+http://www.google.com/adsbot.html)",
  visitor: "Mozilla/5.0 (X11; Linux x86_64; rv:144.0) Gecko/20100101 Firefox/144.0",
};

export const ADDRESSES = { googlebot: "66.249.66.1", adsbot: "66.249.90.1", impostor: "203.0.113.9" };

/** By default a verified Googlebot Smartphone request for https://www.example.com/ that gets 200. */
export interface TestRequest extends Partial<Omit<Entry, "time" | "peer" | "forwardedFor" | "path" | "query">> {
  /** Epoch milliseconds or ISO 8601. */
  time: number | string;
  /** Path and query. */
  url?: string;
  ip?: string;
  source?: string;
  layer?: string;
  /** Only shows that the log covers this time. */
  visitor?: boolean;
}

/** What the `logs` view says of the log, and how it was read. */
export interface TestLog extends CrawlerChoice {
  /** Other operators' lists, by name. */
  ranges?: Record<string, string[]>;
  missing?: string[];
  sampleRate?: number;
}

function entryOf(request: TestRequest): Entry & { path: string } {
  const { url = "/", status = 200 } = request;
  const mark = url.indexOf("?");
  const userAgent = "userAgent" in request ? request.userAgent : AGENTS.smartphone;
  return {
    time: typeof request.time === "string" ? Date.parse(request.time) : Math.floor(request.time),
    peer: request.ip ?? (userAgent?.includes("AdsBot") ? ADDRESSES.adsbot : ADDRESSES.googlebot),
    forwardedFor: null,
    host: request.host === undefined ? "www.example.com" : request.host,
    method: request.method ?? "GET",
    scheme: request.scheme === undefined ? "https" : request.scheme,
    path: mark < 0 ? url : url.slice(0, mark),
    query: mark < 0 ? null : url.slice(mark + 1),
    protocol: request.protocol ?? "HTTP/1.1",
    status,
    timeout: request.timeout ?? (status === null || status === 499),
    bytes: request.bytes === undefined ? 5000 : request.bytes,
    durationMs: request.durationMs ?? null,
    userAgent,
    referer: "referer" in request ? request.referer : null,
    contentType: request.contentType ?? null,
    location: request.location ?? null,
    cacheStatus: request.cacheStatus ?? null,
    originStatus: request.originStatus ?? null,
    edgeAction: request.edgeAction ?? null,
    requestId: request.requestId ?? null,
  };
}

/** Later than any request, as in a real log. */
const READ_AT = Date.parse("2100-01-01");
const BATCH_ROWS = 100_000;
let logs = 0;

/** Loads requests through the real loader, as one new log for each source and layer, without writing or parsing text. */
export async function loadRequests(store: Store, requests: Iterable<TestRequest>, log: TestLog = {}): Promise<void> {
  const ledger = await Ledger.load(store);
  const loader = await Loader.create(store);
  const { ranges = {}, missing = [], ...options } = log;
  const lists = Object.entries(ranges).map(([list, prefixes]) => ({ list, prefixes, created: 0, origin: "test" }));
  const judge = createJudge(options, createVerifier(rangesFrom(lists)), false);
  const builder = new BatchBuilder();
  const visitorCounts: VisitorCount[] = [];
  const origins = new Map<string, { source: string; layer: string; host: null; read: Read; spans: Span[] }>();

  function originOf({ source = "default", layer = "origin" }: TestRequest) {
    let origin = origins.get(`${source} ${layer}`);
    if (origin === undefined) {
      const name = `test-${++logs}.log`;
      const id = keyOf(`${process.pid} ${name}`);
      const identity = { logId: id, name, nameKey: id, marks: "" };
      const plan = ledger.plan(identity, { source, ...options });
      const read = beginRead(identity, plan, { layout: { format: "test", missing }, now: READ_AT });
      origin = { source, layer, host: null, read, spans: [] };
      origins.set(`${source} ${layer}`, origin);
    }
    return origin;
  }

  async function flush() {
    const all = [...origins.values()];
    const pieces = all.map(({ read, spans }) => ({
      readId: read.read_id,
      rows: 0,
      rejected: [],
      spans: mergeSpans(spans.splice(0)),
    }));
    await loader.add(
      all.map(({ read }) => read),
      [{ bytes: 0, batch: builder.finish(), pieces, unkept: [], visitorCounts: visitorCounts.splice(0) }],
      true,
    );
  }

  let offset = 0;
  for (const request of requests) {
    const origin = originOf(request);
    const entry = entryOf(request);
    addTime(origin.spans, entry.time);
    if (request.visitor) {
      const { time, host, status, timeout } = entry;
      const where = { read_id: origin.read.read_id, line_offset: offset++, host, slot: time - (time % SLOT_MS) };
      visitorCounts.push({ ...where, status, timeout, sampled: 1, estimated: 1 });
    }
    const judgement = request.visitor ? undefined : judge(entry);
    if (judgement === undefined) continue;
    const key = { read_id: origin.read.read_id, line_offset: offset++, line_hash: offset };
    builder.add(key, origin, entry, entry.path, judgement);
    if (builder.rows === BATCH_ROWS) await flush();
  }
  await flush();
  await loader.commit([]);
}

/** A database that holds these requests, and is closed when the test ends. */
export async function openSite(requests?: Iterable<TestRequest>, log?: TestLog): Promise<Store> {
  // That leaves DuckDB one thread. On so few rows a second would only spin, and slow the test file beside this one.
  const store = await openStore(join(scratch(), "site.duckdb"), { access: "write", memoryLimit: "199MB" });
  onTestFinished(() => store.close());
  if (requests) await loadRequests(store, requests, log);
  return store;
}
