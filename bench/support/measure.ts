import { spawnSync } from "node:child_process";
import { closeSync, copyFileSync, fsyncSync, openSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { packageFile } from "../../src/package-files.js";

export interface Measurement {
  seconds: number;
  /** The peak resident size, for Node processes. */
  megabytes: number;
  stdout: string;
}

/** Makes a Node process report its own peak memory, on any system. */
const REPORT_MEMORY = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error("maxRSS",process.resourceUsage().maxRSS))`;

/** Times a whole process. */
export function measure(program: string, args: string[]): Measurement {
  const env = { ...process.env, CRAWLWATCH_OFFLINE: "1", AWS_EC2_METADATA_DISABLED: "true" };
  const started = performance.now();
  const result = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 1 << 28 });
  const seconds = (performance.now() - started) / 1000;
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${result.error ?? result.stderr}`);
  return { seconds, megabytes: Number(/maxRSS (\d+)/.exec(result.stderr)?.[1]) / 1000, stdout: result.stdout };
}

export function node(args: string[]): Measurement {
  return measure(process.execPath, ["--import", REPORT_MEMORY, ...args]);
}

/** `cli` is another build's `dist/cli.js`. */
export function crawlwatch(args: string[], cli = packageFile("dist/cli.js")): Measurement {
  return node([cli, ...args]);
}

export function removeDatabase(path: string): void {
  for (const suffix of ["", ".wal", ".tmp"]) rmSync(path + suffix, { force: true, recursive: true });
}

/** The copy is on the disk when this returns, or the next commit would wait for all of it. */
export function copyDatabase(from: string, to: string): void {
  removeDatabase(to);
  copyFileSync(from, to);
  const fd = openSync(to, "r+");
  fsyncSync(fd);
  closeSync(fd);
}

/** The run with the median time, and the highest memory of any. */
export function median(runs: Measurement[]): Measurement {
  const middle = runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
  if (middle === undefined) throw new Error("nothing was measured");
  return { ...middle, megabytes: Math.max(...runs.map((run) => run.megabytes)) };
}

export function printTable(header: string[], rows: string[][]): void {
  console.log(`\n${cpus().length} cores (${cpus()[0]?.model}), Node ${process.version}\n`);
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}

export function seconds({ seconds }: Measurement): string {
  return `${seconds.toFixed(2)} s`;
}

export function megabytes({ megabytes }: Measurement): string {
  return `${Math.round(megabytes)} MB`;
}

/** A figure with whether it meets its target. */
export function against(figure: number, bound: "at least" | "at most", target: number): string {
  const isMet = bound === "at least" ? figure >= target : figure <= target;
  return `${figure.toFixed(2)} (${bound} ${target}: ${isMet ? "met" : "MISSED"})`;
}
