// Finds Crawl Stats exports in a zip file or a folder.
import { basename, dirname } from "node:path";
import { toHostName } from "../../config/host-name.js";
import { Failure, UsageError } from "../../errors.js";
import { DELIMITERS } from "../../formats/records/csv-header.js";
import { createRowParser } from "../../formats/records/csv-rows.js";
import type { Log } from "../../sources/input.js";
import { listInputs } from "../../sources/list.js";
import { formatBytes } from "../../wording.js";
import { type ExportPart, type ExportTables, readTable } from "./tables.js";

export interface Export extends ExportTables {
  /** A domain, or the URL of a URL-prefix property. */
  property: string;
  first_day: string;
  last_day: string;
}

/** A real table has about 3 kB. */
const MAX_TABLE_BYTES = 1e6;
const HOW_TO_EXPORT = "in Search Console open Settings, Crawl stats, and choose Export, Download CSV on its first page";

async function readCsv({ chunks }: Log): Promise<string[][]> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_TABLE_BYTES) {
      throw new Failure(`it passes the limit of ${formatBytes(MAX_TABLE_BYTES)} for a table; name only the export`);
    }
    pieces.push(chunk);
  }
  const lines = new TextDecoder().decode(Buffer.concat(pieces)).split(/[\r\n]+/);
  // With semicolons between the cells, commas are decimal points, and so are in fewer lines.
  const counts = DELIMITERS.map((delimiter) => lines.filter((line) => line.includes(delimiter)).length);
  const parseRow = createRowParser(DELIMITERS[counts.indexOf(Math.max(...counts))] ?? ",");
  return lines.map((line, index) => {
    const row = parseRow(line);
    if (typeof row === "string") throw new Failure(`the quotes in row ${index + 1} do not pair up; export it again`);
    return row.map((cell) => cell.trim());
  });
}

/** Each CSV file's part of an export, by the folder or archive that holds it. */
async function readFolders(path: string, ownFiles: string[]): Promise<Map<string, ExportPart[]>> {
  const folders = new Map<string, ExportPart[]>();
  for await (const input of listInputs(path, { now: 0, ownFiles })) {
    if ("error" in input) throw new Failure(`cannot read ${input.name}: ${input.error}`);
    for await (const file of input.logs(() => {})) {
      // An archive that cannot be opened comes as one file, whose reading gives the reason.
      if (!/\.([ct]sv|zip)$/i.test(file.name) && basename(file.name) !== basename(path)) continue;
      try {
        const folder = dirname(file.name);
        folders.set(folder, [...(folders.get(folder) ?? []), readTable(await readCsv(file))]);
      } catch (error) {
        throw error instanceof Failure ? new Failure(`cannot read ${file.name}: ${error.message}`) : error;
      }
    }
  }
  return folders;
}

/** Search Console names its zip file after the property, with underscores for the punctuation of a URL. */
function namedProperty(folder: string): string | undefined {
  const [, scheme, name = ""] =
    /.*[/\\](?:(https?)_+|sc-domain_)?([^/\\]+\.[^/\\_]+)_?-Crawl-stats-\d/i.exec(folder) ?? [];
  const host = toHostName(name);
  return scheme && host ? `${scheme.toLowerCase()}://${host}/` : host;
}

/** The longest domain that all the hosts lie in. */
function sharedDomain(hosts: string[]): string | undefined {
  const parts = hosts[0]?.split(".") ?? [];
  const domains = parts.slice(0, -1).map((_, index) => parts.slice(index).join("."));
  return domains.find((domain) => hosts.every((host) => isInDomain(host, domain))) ?? hosts[0];
}

export function isInDomain(host: string, domain: string): boolean {
  return `.${host}`.endsWith(`.${domain}`);
}

function toExport(folder: string, tables: ExportPart[], host: string | undefined): Export[] {
  const shares = tables.flatMap((table) => table.shares ?? []);
  const hosts = tables.flatMap((table) => table.hosts ?? []);
  // Other reports have four columns by day too, but neither a unit in brackets nor a breakdown beside them.
  const needsUnits = shares.length === 0 || tables.some(({ hasUnits }) => hasUnits);
  const charts = tables.flatMap(({ days, hasUnits }) => (days && (hasUnits || !needsUnits) ? [days] : []));
  const [days = []] = charts;
  const [first, last] = [days[0], days.at(-1)];
  if (first === undefined || last === undefined) return [];
  if (charts.length > 1) throw new Failure(`${folder} holds several charts; give each export a folder of its own`);
  // Its chart looks the same, and would replace the property's totals with those of one response or file type.
  if (shares.length + hosts.length === 0 && tables.length > 1) {
    throw new Failure(`${folder} has a chart but no breakdown, like the export of a single row; ${HOW_TO_EXPORT}`);
  }
  const property = namedProperty(folder) ?? sharedDomain(hosts.map((row) => row.host)) ?? host;
  if (property === undefined)
    throw new UsageError(`${folder} does not say which site it is about; name it with --host`);
  return [{ property, first_day: first.day, last_day: last.day, days, shares, hosts }];
}

/** `host` names the site of an export that does not. `ownFiles` are never opened. */
export async function readExports(path: string, host?: string, ownFiles: string[] = []): Promise<Export[]> {
  const folders = await readFolders(path, ownFiles);
  const exports = [...folders].flatMap(([folder, tables]) => toExport(folder, tables, host));
  if (exports.length > 0) return exports;
  throw new Failure(
    `${path} holds no Crawl Stats chart (a CSV file with just the columns day, requests, bytes and time); ${HOW_TO_EXPORT}`,
  );
}
