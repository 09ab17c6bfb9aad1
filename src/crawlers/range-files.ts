// Reads range lists in Google's JSON shape from files, folders and URLs.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf, UsageError } from "../errors.js";
import { decodeText } from "../sources/text.js";
import { DAY, SECOND } from "../time.js";
import { parsePrefix } from "./address.js";
import { listOfFile, RANGE_LISTS } from "./lists.js";
import type { ListCopy } from "./ranges.js";

const DOWNLOAD_TIMEOUT_MS = 10 * SECOND;
/** The longest published list has 72 kB. */
const MAX_LIST_BYTES = 10_000_000;
/** No crawler owns more than this, and the verifier finds prefixes by their first octet or group. */
const WIDEST_PREFIX = { ipv4: 8, ipv6: 16 };
/** Notepad adds .txt to the name, and wget a number to each later download. */
const LIST_FILE = /^[^.].*\.json(?:\.txt|\.\d+)?$/i;

/** Throws unless the text is a range, or one address, that a crawler could own. */
export function canonicalPrefix(text: unknown): string {
  const prefix = typeof text === "string" ? parsePrefix(text.trim()) : undefined;
  if (prefix === undefined) throw new Error(`${JSON.stringify(text).slice(0, 80)} is not a prefix`);
  const [network, bits] = prefix;
  if (bits < WIDEST_PREFIX[network.kind()]) throw new Error(`${text} is too wide to be a crawler's`);
  return `${network}/${bits}`;
}

function prefixOf(entry: Record<string, unknown> | null): string {
  return canonicalPrefix(entry?.ipv4Prefix ?? entry?.ipv6Prefix ?? entry?.ip_prefix ?? entry?.ipv6_prefix ?? entry);
}

/** Amazon publishes its lists as code blocks in web pages. */
function jsonInPage(html: string): string {
  for (const block of html.split(/<(?:pre|code)\b/i).slice(1)) {
    const code = block.slice(block.indexOf(">") + 1).split(/<\/(?:pre|code)>/i, 1)[0] ?? "";
    const text = code.replace(/<[^<>]*>/g, "").replace(/&(?:quot|#34|#x22);/g, '"');
    if (text.includes('"prefixes"')) return text;
  }
  throw new Error("it is HTML, not JSON");
}

function parseCreationTime(text: unknown): number {
  // Google writes no zone, which Date.parse would take for local time.
  const time = Date.parse(String(text).replace(/(\d\d:\d\d:[\d.]+)$/, "$1Z"));
  if (Number.isNaN(time)) throw new Error(`its creationTime ${JSON.stringify(text).slice(0, 80)} is not a time`);
  return time;
}

function parseList(bytes: Uint8Array, undated: number): Pick<ListCopy, "created" | "prefixes"> {
  const text = decodeText(bytes).trim();
  if (text === "") throw new Error("it is empty");
  const json = text.startsWith("<") ? jsonInPage(text) : text;
  let list: { creationTime?: unknown; prefixes?: unknown } | null;
  try {
    list = JSON.parse(json);
  } catch {
    throw new Error("it is not complete JSON");
  }
  if (!Array.isArray(list?.prefixes) || list.prefixes.length === 0) throw new Error('it lists no "prefixes"');
  return {
    created: list.creationTime === undefined ? undated : parseCreationTime(list.creationTime),
    prefixes: [...new Set(list.prefixes.map(prefixOf))].sort(),
  };
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** A URL without its password and query, where secrets live. */
export function publicUrl(url: string): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/, "");
}

/** The list that a named file or URL holds. */
export function listOfSource(source: string): string {
  const shown = isUrl(source) ? publicUrl(source) : source;
  const list = RANGE_LISTS.find(({ url }) => url === shown) ?? listOfFile(basename(shown));
  if (list !== undefined) return list.name;
  if (/^(goog|cloud)\.json$/.test(basename(shown))) {
    throw new UsageError(
      `cannot verify with ${shown}: it covers addresses that anyone can rent; use common-crawlers.json`,
    );
  }
  throw new UsageError(
    `cannot tell which range list ${shown} is; keep the published name in the file's, as in common-crawlers-2026.json`,
  );
}

export function readListFile(path: string, list = listOfSource(path)): ListCopy {
  try {
    return { list, origin: path, ...parseList(readFileSync(path), Math.floor(statSync(path).mtimeMs)) };
  } catch (error) {
    throw new UsageError(
      `cannot use the range list ${path}: ${messageOf(error)}; download it again, as it is published`,
    );
  }
}

/** The list in a file, or the lists in a folder, whose other files are passed over. */
export function readLists(path: string): ListCopy[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) throw new UsageError(`there is no range list at ${path}; check the path`);
  if (!stats.isDirectory()) return [readListFile(path)];
  const files = readdirSync(path, { recursive: true, encoding: "utf8" }).filter(
    (file) => LIST_FILE.test(basename(file)) && listOfFile(basename(file)),
  );
  if (files.length > 0) return files.sort().map((file) => readListFile(join(path, file)));
  throw new UsageError(`the folder ${path} holds no range list; they have names like common-crawlers.json`);
}

/** Throws an error whose message is the reason alone. */
export async function downloadList(list: string, url: string, now: number): Promise<ListCopy> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_LIST_BYTES) throw new Error(`it is over the limit of ${MAX_LIST_BYTES / 1e6} MB`);
    chunks.push(chunk);
  }
  return { list, origin: publicUrl(url), ...parseList(Buffer.concat(chunks), now - (now % DAY)) };
}
