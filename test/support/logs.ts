import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ReadOptions } from "../../src/config/config.js";
import { type IngestSettings, ingest } from "../../src/ingest/ingest.js";
import type { Store } from "../../src/store/store.js";
import { scratch } from "./cli.js";
import { ADDRESSES, AGENTS, openSite } from "./site.js";

export const START = Date.parse("2026-11-02T10:00:00Z");

interface LineParts {
  /** Seconds after START. */
  second?: number;
  ip?: string;
  status?: number;
  agent?: string;
  /** Follows the user agent. */
  extra?: string;
}

/** A combined log line with its newline, by default from a real Googlebot. */
export function line(path: string, parts: LineParts = {}): string {
  const { second = 0, ip = ADDRESSES.googlebot, status = 200, agent = AGENTS.desktop, extra = "" } = parts;
  const [, day, month, year, time] = new Date(START + second * 1000).toUTCString().split(" ");
  return `${ip} - - [${day}/${month}/${year}:${time} +0000] "GET ${path} HTTP/1.1" ${status} 512 "-" "${agent}"${extra}\n`;
}

export function visitorLine(second = 0, path = "/visitor"): string {
  return line(path, { second, ip: "198.51.100.77", agent: AGENTS.visitor });
}

/** A visitor who lands from a search engine. */
export function visitLine(path: string, second = 0, referer = "https://www.google.com/"): string {
  return visitorLine(second, path).replace('"-"', () => `"${referer}"`);
}

export const W3C_HEADER =
  "#Version: 1.0\n#Fields: date time c-ip cs-method x-host-header cs-uri-stem sc-status cs(User-Agent) time-taken\n";
export const w3cLine = (path: string) =>
  `2026-11-02\t10:00:00\t66.249.66.1\tGET\texample.com\t${path}\t200\t${AGENTS.desktop.replaceAll(" ", "%20")}\t0.125\n`;

/** Lines for /PREFIX0, /PREFIX1 and so on, a second apart. */
export function lines(count: number, prefix = "p", from = 0): string {
  return Array.from({ length: count }, (_, index) => line(`/${prefix}${from + index}`, { second: from + index })).join(
    "",
  );
}

/** A scratch folder, a way to write files in it, and an empty database. */
export async function setUp() {
  const folder = scratch();
  const write = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write, store: await openSite() };
}

let clock = START;

export function load(
  store: Store,
  inputs: string | string[],
  options: ReadOptions = {},
  settings: Partial<IngestSettings> = {},
) {
  return ingest(store, [{ inputs: [inputs].flat(), options }], {
    now: ++clock,
    offline: true,
    ranges: [],
    // Whatever the cores, so that pieces are scanned out of order.
    workers: 2,
    ...settings,
  });
}

export async function storedPaths(store: Store): Promise<string[]> {
  return (await store.all<{ path: string }>("SELECT path FROM requests")).map((row) => row.path).sort();
}
