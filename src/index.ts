// The API for Node programs. Each function takes its command's flags and gives its command's JSON; see docs/api.md.
import type { Alerts } from "./alerts/episode.js";
import { alerts as findAlerts } from "./app/alerts.js";
import { type CommonOptions, type Context, createContext, type Effects } from "./app/context.js";
import { ingest as load } from "./app/ingest.js";
import type { IngestFlags } from "./app/ingest-jobs.js";
import { ALERTS_OPTIONS, checked, checkedOptions, INGEST_OPTIONS, INPUTS, REPORT_OPTIONS } from "./app/options.js";
import { type ReportOptions as AppReportOptions, report as runReport } from "./app/report.js";
import { Failure, messageOf, UsageError } from "./errors.js";
import type { Progress } from "./ingest/ingest.js";
import type { IngestSummary } from "./ingest/summary.js";
import type { Report } from "./reports/report.js";

export type { Alerts, Episode, Risk, Severity } from "./alerts/episode.js";
export type { IngestSummary, Progress, Report };
export { Failure, UsageError };

export interface IngestOptions extends CommonOptions, IngestFlags {
  /** Stops the ingest. The logs that were read to their end are kept. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface ReportOptions extends CommonOptions, AppReportOptions {}

export interface AlertsOptions extends CommonOptions {
  host?: string;
  /** The moment to judge. Default: now if sources are configured, else the end of the newest log. */
  at?: Date;
  signal?: AbortSignal;
}

const EFFECTS: Effects = {
  log: { info() {}, warn() {}, error() {} },
  fail(problems) {
    throw new Failure(problems.join("\n"));
  },
};

let lastWrite: Promise<unknown> = Promise.resolve();
let lastCall: Promise<unknown> = lastWrite;

/** A call waits for the writes that were called before it, and a write for every earlier call. Reads run together. */
function inTurn<T>(writes: boolean, options: CommonOptions, call: (context: Context) => Promise<T>): Promise<T> {
  const result = (writes ? lastCall : lastWrite)
    .then(async () => call(await createContext(options, EFFECTS)))
    .catch((error: unknown) => {
      if (error instanceof Failure) throw error;
      // A caller that aborts tells that from a fault by the error's name.
      const name = error instanceof Error && /^(Abort|Timeout)Error$/.test(error.name) ? { name: error.name } : {};
      throw Object.assign(new Failure(messageOf(error), { cause: error }), name);
    });
  lastCall = Promise.allSettled([lastCall, result]).then(() => undefined);
  if (writes) lastWrite = lastCall;
  return result;
}

/** Loads what is new in the inputs, or else in the configured sources. A file that fails is listed, not thrown. */
export async function ingest(inputs: string | string[] = [], given: IngestOptions = {}): Promise<IngestSummary> {
  const [files, options] = [checked(INPUTS, inputs, "inputs"), checkedOptions(INGEST_OPTIONS, given)];
  return inTurn(true, options, (context) => load(context, files, options));
}

/** Runs Crawl Stats or another report. */
export async function report(given: ReportOptions = {}): Promise<Report> {
  const options = checkedOptions(REPORT_OPTIONS, given);
  return inTurn(false, options, (context) => runReport(context, options));
}

/** Lists the alert episodes. It sends nothing. */
export async function alerts(given: AlertsOptions = {}): Promise<Alerts> {
  const options = checkedOptions(ALERTS_OPTIONS, given);
  return inTurn(false, options, async (context) => (await findAlerts(context, options)).alerts);
}
