// The API for Node programs. Each function takes its command's flags and gives its command's JSON; see docs/api.md.
import type { Alerts } from "./alerts/episode.js";
import { findAlerts } from "./alerts/find.js";
import { type Context, createContext } from "./cli/context.js";
import { type IngestFlags, ingestJobs, ingestSettings } from "./cli/ingest-jobs.js";
import { type JoinFlags, withJoinFlags } from "./cli/joins.js";
import { type CommonFlags, parseDay, parseHost, parseSampleRate, parseTimezone } from "./cli/options.js";
import { type SelectionFlags, toSelection } from "./cli/selection.js";
import { Failure, messageOf, UsageError } from "./errors.js";
import { LAYERS } from "./formats/entry.js";
import { ingest as ingestInto, type Progress } from "./ingest/ingest.js";
import type { IngestSummary } from "./ingest/summary.js";
import { CRAWL_STATS } from "./reports/crawl-stats.js";
import { type Join, loadJoins } from "./reports/joins/joins.js";
import type { Report } from "./reports/report.js";
import { runReport } from "./reports/run.js";
import { giveHost } from "./reports/selection.js";

export type { Alerts, Episode, Risk, Severity } from "./alerts/episode.js";
export type { IngestSummary, Progress, Report };
export { Failure, UsageError };

export interface IngestOptions extends CommonFlags, IngestFlags {
  /** Stops the ingest. The logs that were read to their end are kept. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface ReportOptions extends CommonFlags, SelectionFlags, JoinFlags {
  /** Default: `crawl-stats`. */
  name?: string;
  /** The most rows of a report other than Crawl Stats. */
  limit?: number;
}

export interface AlertsOptions extends CommonFlags {
  host?: string;
  /** The moment to judge. Default: now if sources are configured, else the end of the newest log. */
  at?: Date;
}

function parseLayer(text: string): string {
  if (!LAYERS.some((layer) => layer === text)) throw new Error(`Use one of ${LAYERS.join(", ")}.`);
  return text;
}

function parseMoment(text: string): string {
  if (Number.isNaN(Date.parse(text))) throw new Error("Give a valid Date.");
  return text;
}

const PARSERS: Record<string, (text: string) => unknown> = {
  host: parseHost,
  from: parseDay,
  to: parseDay,
  since: parseDay,
  timezone: parseTimezone,
  logTimezone: parseTimezone,
  sampleRate: parseSampleRate,
  layer: parseLayer,
  at: parseMoment,
};

/** Checks the options as the command line does. */
function checked<Options extends { host?: string }>(options: Options): Options {
  for (const [name, value] of Object.entries(options)) {
    try {
      if (value !== undefined) PARSERS[name]?.(String(value));
    } catch (error) {
      throw new UsageError(`the option ${name} cannot be "${value}". ${messageOf(error)}`);
    }
  }
  return { ...options, host: options.host === undefined ? undefined : parseHost(options.host) };
}

const SILENT = { info() {}, warn() {}, error() {} };

let lastCall: Promise<unknown> = Promise.resolve();

/** Calls take turns, because the lock on a database keeps out other processes only. */
function inTurn<Options extends CommonFlags & { host?: string }, Result>(
  options: Options,
  call: (context: Context, options: Options) => Promise<Result>,
): Promise<Result> {
  const result = lastCall.then(async () => call(await createContext(options, SILENT), checked(options)));
  lastCall = result.catch(() => undefined);
  return result;
}

/** Loads what is new in the inputs, or else in the configured sources. A file that fails is listed, not thrown. */
export function ingest(inputs: string | string[] = [], options: IngestOptions = {}): Promise<IngestSummary> {
  return inTurn(options, (context, { signal, onProgress, ...flags }) => {
    const jobs = ingestJobs([inputs].flat(), flags, context.config);
    const settings = { ...ingestSettings(context, flags), signal, onProgress };
    return context.withStore("write", (store) => ingestInto(store, jobs, settings));
  });
}

/** Runs Crawl Stats or another report. */
export function report(options: ReportOptions = {}): Promise<Report> {
  return inTurn(options, ({ config, withStore }, { name = CRAWL_STATS, limit, ...flags }) => {
    const join: Join = async (store, wanted) => {
      const { notes, problems } = await loadJoins(store, withJoinFlags(config, flags), wanted);
      if (problems.length > 0) throw new Failure(problems.join("\n"));
      return notes;
    };
    return withStore("read", async (store) => {
      const hostNotes = await giveHost(store, flags.host);
      const result = await runReport(store, name, toSelection(flags, config), config, { limit, join });
      return { ...result, notes: [...hostNotes, ...result.notes] };
    });
  });
}

/** Lists the alert episodes. It sends nothing. */
export function alerts(options: AlertsOptions = {}): Promise<Alerts> {
  return inTurn(options, ({ config, withStore }, { at, host }) =>
    withStore("read", async (store) => {
      await giveHost(store, host);
      return findAlerts(store, { config, host, at: at && new Date(at).getTime() });
    }),
  );
}
