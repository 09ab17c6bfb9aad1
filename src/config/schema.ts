// The keys of crawlwatch.yaml. Their descriptions reach editors through schemas/config.schema.json.
import { z } from "zod";
import { crawlerClasses } from "../crawlers/catalogue.js";
import { createClientResolver } from "../crawlers/client.js";
import type { CustomCrawler } from "../crawlers/known.js";
import { LAYERS } from "../formats/entry.js";
import { DAY, fromWallClock, parseTypedTime, toWallClock } from "../time.js";
import {
  type Config,
  DEFAULT_CONFIG,
  type HostConfig,
  type MaintenanceWindow,
  type SourceConfig,
  WEBHOOK_FORMATS,
} from "./config.js";
import { cronPatterns } from "./cron.js";
import { customCrawlersSchema } from "./custom-crawlers.js";
import { toHostName } from "./host-name.js";
import * as values from "./values.js";
import { oneOrMore, section, typed } from "./values.js";

/** The alert rules, whose thresholds the file may set. */
export type RuleNames = readonly { name: string; thresholds: object }[];

/** What gives the file's values their meaning. */
export interface Surroundings {
  folder: string;
  timezone: string;
  /** The hosts that have a zone of their own, as the file spells them. */
  hostZones?: Record<string, string>;
  rules: RuleNames;
  customCrawlers?: CustomCrawler[];
}

const proxy = values.checked("an address, a range such as 198.51.100.0/24, or cloudflare", createClientResolver);

function sourcesSchema({ folder, customCrawlers }: Surroundings): z.ZodType<SourceConfig[]> {
  const crawler = values.checked("ai, all, or an optional crawler such as bingbot", (crawlers) =>
    crawlerClasses({ crawlers, customCrawlers }),
  );
  const source = section({
    name: values.text
      .default("default")
      .describe("What reports and alerts call these logs. Each source needs its own."),
    input: oneOrMore(values.location(folder))
      .refine((inputs) => inputs.length > 0, "must name a file, folder, glob or bucket")
      .describe("Files, folders, globs, or s3://, gs:// or az:// URLs."),
    host: values.hostName.optional().describe("Given to lines that name no host."),
    layer: z
      .enum(LAYERS, `must be one of ${LAYERS.join(", ")}`)
      .optional()
      .describe("cdn, balancer or origin. Default: by the format."),
    trustProxy: oneOrMore(proxy)
      .optional()
      .describe("The addresses or ranges of proxies whose forwarded chain is believed, or cloudflare."),
    logFormat: values.text.optional().describe("A format's name, or an nginx log_format or Apache LogFormat string."),
    logTimezone: values.timezone.optional().describe("The zone of times that state none."),
    columns: z.record(z.string(), values.text).optional().describe("The columns of a JSON or CSV log."),
    crawlers: oneOrMore(crawler).optional().describe("Other operators' crawlers to keep, or ai, or all."),
    sampleRate: values.sampleRate.optional().describe("The share of requests that a sampled log holds."),
    visits: values.flag.optional().describe("Count the page views that land from search engines and AI assistants."),
    since: values.day.optional().describe("The first day worth reading."),
    delayMinutes: values.minutes.optional().describe("How late these logs usually arrive: minutes, or such as 2h."),
  });
  return oneOrMore(source).superRefine((sources, context) => {
    sources.forEach(({ name }, index) => {
      if (sources.findIndex((other) => other.name === name) === index) return;
      const message = `repeats the name "${name}"; give each source its own name, or one source a list of inputs`;
      context.addIssue({ code: "custom", path: [index], message });
    });
  });
}

function maintenanceSchema(zone: string): z.ZodType<MaintenanceWindow> {
  const expected = "a time with the year first, such as 2026-11-02 22:00";
  const end = (text: string): number | undefined => {
    const time = parseTypedTime(text, zone);
    // A day alone includes the whole of it, as with --to.
    return time === undefined || text.includes(":") ? time : fromWallClock(toWallClock(time, zone) + DAY, zone);
  };
  return section({
    from: typed(expected, (text) => parseTypedTime(text, zone)),
    to: typed(expected, end).optional(),
    for: values.duration.optional(),
  })
    .refine((window) => (window.to === undefined) !== (window.for === undefined), 'needs either "to" or "for"')
    .transform((window) => ({ from: window.from, to: window.to ?? window.from + (window.for ?? 0) }))
    .refine(({ from, to }) => to > from, "must end after it starts");
}

function thresholdsSchema(rules: RuleNames): z.ZodType<HostConfig["thresholds"]> {
  // A 5 that was meant as 5% could never be reached, and would switch the rule off unnoticed.
  const share = values.amount.refine((value) => value <= 1, "is a share, so it must be at most 1; write 5% or 0.05");
  const [optionalShare, optionalAmount] = [share.optional(), values.amount.optional()];
  const kindOf = (name: string): z.ZodType => (/share$|^rise$/i.test(name) ? optionalShare : optionalAmount);
  const ofRule = (thresholds: object): z.ZodType =>
    section(Object.fromEntries(Object.keys(thresholds).map((name) => [name, kindOf(name)]))).optional();
  const schema = section(Object.fromEntries(rules.map(({ name, thresholds }) => [name, ofRule(thresholds)])));
  return schema as z.ZodType<HostConfig["thresholds"]>;
}

const segments = z.record(z.string(), oneOrMore(values.urlPattern));

const label = z.union([values.text, z.number().transform(String)]);
const annotations = oneOrMore(section({ day: values.day, label }));

type HostShape = {
  [Key in Exclude<keyof HostConfig, "timezone" | "segments">]-?: z.ZodOptional<z.ZodType<HostConfig[Key]>>;
};

function hostShape({ folder, timezone, rules }: Surroundings): HostShape {
  return {
    thresholds: thresholdsSchema(rules).optional().describe("By rule, then by threshold."),
    keyUrls: oneOrMore(values.urlPath)
      .optional()
      .describe("URLs that must keep answering, besides the home page and sitemaps."),
    ignorePaths: oneOrMore(values.urlPattern).optional().describe("URL patterns that never raise an alert."),
    maintenance: oneOrMore(maintenanceSchema(timezone))
      .optional()
      .describe("When a 503 is planned: `from`, and either `to` or `for`."),
    recipients: section({ warning: values.addresses.optional(), critical: values.addresses.optional() })
      .optional()
      .describe("Under `warning` and `critical`, who else hears from that severity up."),
    annotations: annotations.optional().describe("Each a `day` and a `label` to mark on the charts, such as a deploy."),
    ...values.joinedFiles(values.location(folder)),
  };
}

function hostsSchema(shared: HostShape, zones: Surroundings["hostZones"] = {}): z.ZodType<Config["hosts"]> {
  const own = {
    ...shared,
    timezone: values.timezone.optional().describe("The zone of this host's days and maintenance windows."),
    segments: segments.optional().describe("This host's URL patterns by name."),
  };
  const inZone = (zone: string): z.ZodType<Partial<HostConfig>> =>
    section({ ...own, maintenance: oneOrMore(maintenanceSchema(zone)).optional() });
  return z
    .object(Object.fromEntries(Object.entries(zones).map(([name, zone]) => [name, inZone(zone)])))
    .catchall<z.ZodType<Partial<HostConfig>>>(section(own))
    .transform((hosts, context) => {
      const byName = new Map<string, Partial<HostConfig>>();
      for (const [key, settings] of Object.entries(hosts)) {
        const name = key === "*" ? key : toHostName(key);
        if (name === undefined || (name !== "*" && name.includes("*"))) {
          context.addIssue({ code: "custom", path: [key], message: 'must be one host\'s name, or "*" for every host' });
        } else if (byName.has(name)) context.addIssue({ code: "custom", path: [key], message: `repeats ${name}` });
        else byName.set(name, settings);
      }
      return Object.fromEntries(byName);
    });
}

const schedule = typed('a cron expression such as "15 3 * * *"', (text) =>
  cronPatterns(text).length > 0 ? text : undefined,
);

const memoryLimit = typed("a size such as 400MB or 2GB", (text) =>
  /^\d+(\.\d+)? ?[KMGT]i?B$/i.test(text) ? text : undefined,
);

const email = section({
  from: values.sender.describe("The sender. The server and its password come from CRAWLWATCH_SMTP_URL."),
  to: values.addresses
    .refine((list) => list.length > 0, "must name at least one address")
    .describe("Who hears of everything, failed runs included."),
  critical: values.addresses.default([]).describe("Who hears of critical episodes only."),
});

export function configSchema(surroundings: Surroundings): z.ZodType<Config> {
  const location = values.location(surroundings.folder);
  const perHost = hostShape(surroundings);
  return section({
    db: location.prefault(DEFAULT_CONFIG.db).describe("The database. Default: crawlwatch.duckdb."),
    timezone: values.timezone
      .default("UTC")
      .describe("The zone of days, the schedule, maintenance windows and times in messages. Default: UTC."),
    schedule: schedule.optional().describe("When `crawlwatch schedule` runs, as a cron expression."),
    offline: values.flag.optional().describe("Never contact Google or look up a crawler's address."),
    memoryLimit: memoryLimit.optional().describe("DuckDB's memory limit. Default: 400MB."),
    keepDays: values.amount
      .refine((days) => Number.isInteger(days) && days > 0, "must be a whole number of days, such as 400")
      .optional()
      .describe("Drops requests that are older than this many days. Default: all are kept."),
    sources: sourcesSchema(surroundings).default([]).describe("The logs to read."),
    ranges: oneOrMore(location).default([]).describe("Copies of published IP ranges: files, folders or URLs."),
    customCrawlers: customCrawlersSchema(surroundings.folder).optional().describe("Further crawlers to keep."),
    email: email.optional().describe("Who gets the alerts."),
    webhookFormat: z
      .enum(WEBHOOK_FORMATS, `must be one of ${WEBHOOK_FORMATS.join(", ")}`)
      .optional()
      .describe("The service behind CRAWLWATCH_WEBHOOK_URL. Default: by its address."),
    weeklySummary: values.weekday
      .optional()
      .describe("The day of the week on which to send a summary, or true for Monday."),
    htmlReport: location.optional().describe("Where each run writes the HTML report."),
    metricsFile: location.optional().describe("Where each run writes the metrics for Prometheus."),
    segments: segments.default({}).describe("URL patterns by name."),
    queries: location.optional().describe("A folder of your own .sql reports."),
    hosts: hostsSchema(perHost, surroundings.hostZones)
      .default({})
      .describe("Settings for one host, over those at the top level."),
    ...perHost,
  })
    .superRefine((file, context) => {
      const namesRecipients = [file, ...Object.values(file.hosts)].some((settings) => settings.recipients);
      if (namesRecipients && file.email === undefined) {
        context.addIssue({ code: "custom", path: ["email"], message: 'is missing, and "recipients" needs it' });
      }
    })
    .transform((file) => {
      const entries = Object.entries(file);
      const forEveryHost = Object.fromEntries(entries.filter(([key]) => key in perHost));
      const rest = Object.fromEntries(entries.filter(([key]) => !(key in perHost)));
      return { ...DEFAULT_CONFIG, ...rest, hosts: { ...file.hosts, "*": { ...forEveryHost, ...file.hosts["*"] } } };
    });
}
