// Reads logs as ingest would, but every line of them, and keeps nothing.
import type { ReadOptions } from "../config/config.js";
import { identifyCrawler } from "../crawlers/catalogue.js";
import { createClientResolver } from "../crawlers/client.js";
import { messageOf, UsageError } from "../errors.js";
import { createParser, formatOfLayout } from "../formats/detect.js";
import { type Entry, isDropped, type Layout, type Parsed } from "../formats/entry.js";
import { toText } from "../formats/escapes.js";
import type { Column } from "../formats/fields.js";
import type { Log } from "../sources/input.js";
import { listInputs } from "../sources/list.js";
import type { Row } from "../store/store.js";
import { isoTime } from "../time.js";
import { openLog } from "./open-log.js";
import { MAX_LINE_BYTES } from "./piece.js";
import type { FailedFile } from "./receipts.js";
import { splitStream } from "./split-stream.js";

export interface Inspection {
  files: number;
  formats: Set<string>;
  requests: number;
  /** Requests whose user agent names a crawler that ingest would keep. */
  crawlerRequests: number;
  unparsed: number;
  /** How many records the formats left out, by the reason. */
  dropped: Map<string, number>;
  /** The columns that a log cannot fill, with the setting that would add each, if there is one. */
  missing: Map<Column, string | undefined>;
  sample: Row[];
  unparsedSample: { file: string; line: number; reason: string; text: string }[];
  warnings: Set<string>;
  failures: FailedFile[];
}

const SAMPLE_SIZE = 5;
const MAX_REASONS = 50;
const SHOWN_LINE_BYTES = 200;
/** The records of one request stand close together, so forgetting older ids bounds memory at almost no cost. */
const MAX_REMEMBERED_IDS = 500_000;

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncIterable<string[]> {
  for await (const { content, open } of splitStream(chunks)) {
    const lines = Buffer.concat(content as Buffer[])
      .toString("latin1")
      .split(/\r?\n/);
    yield open ? lines : lines.slice(0, -1);
  }
}

function crawlerOf({ userAgent }: Entry, options: ReadOptions): string | null {
  return (userAgent && identifyCrawler(userAgent, options)?.name) || null;
}

/** An entry under the column names of the `requests` view. */
function toRow(entry: Entry, layout: Layout, options: ReadOptions): Row {
  return {
    ts: isoTime(entry.time),
    layer: options.layer ?? layout.layer,
    host: entry.host ?? options.host ?? null,
    ip: createClientResolver(options.trustProxy ?? [])(entry.peer, entry.forwardedFor).ip,
    crawler: crawlerOf(entry, options),
    user_agent: entry.userAgent ?? null,
    referer: entry.referer ?? null,
    method: entry.method,
    scheme: entry.scheme,
    path: entry.path,
    query: entry.query,
    protocol: entry.protocol,
    status: entry.status,
    timeout: entry.timeout,
    bytes: entry.bytes,
    duration_ms: entry.durationMs,
    content_type: entry.contentType,
    location: entry.location,
    cache_status: entry.cacheStatus,
    origin_status: entry.originStatus,
    edge_action: entry.edgeAction,
  };
}

function countDropped({ dropped }: Inspection, why: string): void {
  const name = dropped.has(why) || dropped.size < MAX_REASONS ? why : "other";
  dropped.set(name, (dropped.get(name) ?? 0) + 1);
}

async function inspectLog(log: Log, options: ReadOptions, found: Inspection): Promise<void> {
  const opened = await openLog(log);
  const layout = opened.detect(options);
  if (layout === null) {
    for await (const _ of opened.chunks);
    return;
  }
  const format = formatOfLayout(layout, options);
  found.formats.add(layout.format);
  for (const warning of layout.warnings) found.warnings.add(warning);
  for (const column of layout.missing as Column[]) {
    if (column !== "host" || options.host === undefined) found.missing.set(column, format.advice[column]);
  }

  const parse = createParser(layout, options);
  const requestIds = new Set<string>();
  let number = 0;
  for await (const lines of linesOf(opened.chunks)) {
    for (const line of lines) {
      number++;
      const isTooLong = line.length > MAX_LINE_BYTES && line.replace(/^\0+/, "").length > MAX_LINE_BYTES;
      const parsed: Parsed = isTooLong ? "it is too long" : parse(line);
      if (parsed === null) continue;
      if (isDropped(parsed)) {
        countDropped(found, parsed.dropped);
        continue;
      }
      if (typeof parsed === "string") {
        if (++found.unparsed > SAMPLE_SIZE) continue;
        const text = toText(line.slice(0, SHOWN_LINE_BYTES));
        found.unparsedSample.push({ file: log.name, line: number, reason: parsed, text });
        continue;
      }
      if (format.repeatsRequests && parsed.requestId !== null) {
        if (requestIds.has(parsed.requestId)) {
          countDropped(found, "repeatedRecord");
          continue;
        }
        if (requestIds.size === MAX_REMEMBERED_IDS) requestIds.clear();
        requestIds.add(parsed.requestId);
      }
      if (++found.requests <= SAMPLE_SIZE) found.sample.push(toRow(parsed, layout, options));
      if (crawlerOf(parsed, options) !== null) found.crawlerRequests++;
    }
  }
}

/** The sums over every log that the input stands for. One that cannot be read does not stop the others. */
export async function inspect(
  spec: string,
  options: ReadOptions,
  ownFiles: string[],
  now: number,
): Promise<Inspection> {
  const found: Inspection = {
    files: 0,
    formats: new Set(),
    requests: 0,
    crawlerRequests: 0,
    unparsed: 0,
    dropped: new Map(),
    missing: new Map(),
    sample: [],
    unparsedSample: [],
    warnings: new Set(),
    failures: [],
  };
  const attempt = async (file: string, work: () => Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (error instanceof UsageError) throw error;
      found.failures.push({ file, error: messageOf(error) });
    }
  };
  for await (const input of listInputs(spec, { now, ownFiles })) {
    if ("error" in input) {
      found.failures.push({ file: input.name, error: input.error });
      continue;
    }
    await attempt(input.name, async () => {
      for await (const log of input.logs(() => {})) {
        await attempt(log.name, async () => {
          await inspectLog(log, options, found);
          found.files++;
        });
      }
    });
  }
  return found;
}
