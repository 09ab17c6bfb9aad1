// The shapes of `--format json`. A later version may add keys, so every object is open.
import { z } from "zod";

const count = z.number().int().nonnegative();
const time = z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
const day = z.string().regex(/^\d{4}-\d\d-\d\d$/);
const texts = z.array(z.string());
const rows = z.array(z.looseObject({}));
const host = z.string().nullable().describe("Null for logs that name no host.");

const ingest = z.looseObject({
  files: count,
  failed: count,
  added: count.describe("New rows."),
  verified: count,
  spoofed: count,
  unknown: count,
  rejected: count.describe("Lines that name a crawler and could not be parsed."),
  copied: count.optional().describe("Requests that a copy of a log repeats, and that were not counted again."),
  visits: count.optional().describe("New visits, if they are on."),
  dropped: z
    .record(z.string(), count)
    .optional()
    .describe("Crawlers' records that a format leaves out, by the reason."),
  warnings: texts,
});

const inspect = z.looseObject({
  format: z.string().nullable(),
  requests: count.describe("Every client request, visitors' too."),
  unparsed: count,
  missing: texts.describe("The columns that the log cannot fill."),
  sample: rows,
});

const hostRows = (shape: z.ZodRawShape): z.ZodType => z.array(z.looseObject({ host, ...shape })).optional();
const totals = { requests: count.nullable(), bytes: count.nullable(), avg_response_ms: z.number().nullable() };
const breakdown = hostRows({ label: z.string().nullable(), requests: count, share: z.number().min(0).max(1) });

const report = z.looseObject({
  report: z.string(),
  from: day.nullable(),
  to: day.nullable(),
  notes: texts,
  tables: z
    .object({
      totals: hostRows(totals),
      daily: hostRows({ day, ...totals }),
      by_response: breakdown,
      by_file_type: breakdown,
      by_purpose: breakdown,
      by_googlebot_type: breakdown,
      host_status: hostRows({ category: z.string(), status: z.string() }),
      failing_urls: hostRows({ url: z.string(), status: z.number().int().nullable(), requests: count }),
    })
    .catchall(rows)
    .describe("The named tables are those of crawl-stats. Other reports have their own."),
});

const alerts = z.looseObject({
  at: time.nullable().describe("The moment judged. Null when the database holds no log."),
  alerts: z.array(
    z.looseObject({
      id: z.string(),
      rule: z.string(),
      host,
      severity: z.enum(["warning", "critical"]),
      state: z.enum(["open", "recovered"]),
      risks: z.array(z.enum(["throttle", "deindex", "crawl-stop"])),
      section: z.string().nullable().describe("The folder or segment that it is confined to."),
      audience: z.enum(["everyone", "crawlers-only"]).nullable().describe("Null when the logs cannot tell."),
      cause: z.enum(["unparsed", "unverified", "no-host", "clock"]).optional().describe("Only for logs-unusable."),
      outage: z
        .object({ from: time, last: time })
        .optional()
        .describe("The longest run of failures alone, from 20 minutes and 20 requests."),
      peakShare: z.number().min(0).max(1).nullable().describe("Of Google's requests, over 20 minutes or more."),
      visits: count.nullable().describe("From search, at stake while it is open. Null when unknown."),
      started: time,
      ended: time.nullable(),
      requests: count,
      urls: count,
      summary: z.string(),
      action: z.string(),
      examples: texts,
      sql: z.string().describe("Selects the evidence."),
    }),
  ),
});

const diagnose = z.looseObject({
  findings: z.array(
    z.looseObject({
      check: z.string(),
      host,
      state: z.enum(["found", "clear", "not-observable"]),
      summary: z.string(),
      visits: count.nullable().describe("The visits at stake; null if unknown."),
      action: z.string().nullable(),
      evidence: rows,
    }),
  ),
});

const database = z.looseObject({
  path: z.string(),
  requests: count,
  first: time.nullable(),
  last: time.nullable(),
  hosts: texts,
});

const status = z.looseObject({
  database,
  sources: z.array(
    z.looseObject({ source: z.string(), logs: count, newest_line: time.nullable(), newest_log: z.string().nullable() }),
  ),
  runs: z.array(
    z.looseObject({ started: time, seconds: z.number(), added: count, sent: count, problem: z.string().nullable() }),
  ),
  ranges: z.array(z.looseObject({ list: z.string(), created: time, checked: time.nullable(), origin: z.string() })),
  waiting: z.array(
    z.looseObject({ to: z.string(), subject: z.string(), since: time, attempts: count, error: z.string().nullable() }),
  ),
});

/** By command. */
export const OUTPUT_SCHEMAS: Record<string, z.ZodType> = {
  alerts,
  compare: diagnose.extend({ tables: z.record(z.string(), rows) }),
  diagnose,
  ingest,
  inspect,
  report,
  run: z.looseObject({ database: database.describe("What it held before the run."), ingest, report, alerts }),
  sql: rows,
  status,
};
