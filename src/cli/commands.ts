import type { Command } from "commander";

export interface CommandModule {
  /** Adds the command's arguments, flags and action. A failure that does not stop it sets `process.exitCode`. */
  define(command: Command): void;
}

/** Every command, in the order of the help. Only the one that is called gets loaded. */
export const COMMANDS: Record<string, [summary: string, load: () => Promise<CommandModule>]> = {
  // The main job
  run: ["load the logs, print Crawl Stats and alerts, and send what is due", () => import("./run.js")],
  // Reading logs
  ingest: ["load what is new in the logs", () => import("./ingest.js")],
  inspect: ["show how a log is read and what it lacks; stores nothing", () => import("./inspect.js")],
  forget: ["remove a file's or a source's rows", () => import("./forget.js")],
  // Alerts
  alerts: ["list the episodes that put the site at risk", () => import("./alerts.js")],
  // Reports
  report: ["print Crawl Stats or another report", () => import("./report.js")],
  url: ["show one URL's crawl history", () => import("./url.js")],
  sql: ["run read-only SQL, or open a prompt", () => import("./sql.js")],
  serve: ["explore the crawl in a browser", () => import("./serve.js")],
  // Diagnosis
  diagnose: ["run every check, and explain what it finds", () => import("./diagnose.js")],
  compare: ["set a Search Console Crawl Stats export beside the logs", () => import("./compare.js")],
  // Addresses and export
  verify: ["explain how one IP address is judged", () => import("./verify.js")],
  export: ["write the views as Parquet, by day, to a folder or bucket", () => import("./export.js")],
  // Running unattended
  init: ["write a commented crawlwatch.yaml", () => import("./init.js")],
  schedule: ["stay up and run on the configured schedule", () => import("./schedule.js")],
  status: ["show the state of the sources, the runs and the outbox", () => import("./status.js")],
};
