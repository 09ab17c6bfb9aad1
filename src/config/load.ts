import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf, UsageError } from "../errors.js";
import { decodeText } from "../sources/text.js";
import type { Config } from "./config.js";
import { customCrawlersSchema } from "./custom-crawlers.js";
import { keyName, problemsOf } from "./problems.js";
import { configSchema, type RuleNames } from "./schema.js";
import { timezone } from "./values.js";

const KINDS: Record<string, string> = { record: "keys with values", array: "a list", boolean: "true or false" };

function readText(file: string): string {
  try {
    // Settings copied from a web page come with no-break spaces, which look like the spaces that YAML needs.
    return decodeText(readFileSync(file)).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  } catch (error) {
    throw new UsageError(`cannot read the configuration ${file}: ${messageOf(error)}; "crawlwatch init" writes one`);
  }
}

/** Where the file stops being YAML, and why. The line is not quoted, because it could hold a password. */
function syntaxError(document: Document, text: string): { offset: number; cause: string } | undefined {
  const [error] = document.errors;
  const fence = error ? text.search(/^```/m) : -1;
  if (fence >= 0) return { offset: fence, cause: "remove the ``` lines that were pasted with it" };
  let found = error && { offset: error.pos[0], cause: error.message };
  visit(document, {
    Alias(_, alias) {
      const offset = alias.range?.[0] ?? 0;
      if (text[offset] !== "*" || alias.resolve(document) || (found && found.offset < offset)) return;
      found = { offset, cause: "a value that starts with * needs quotes around it" };
    },
  });
  return found;
}

/** A key with nothing under it, as is left when its lines are commented out, counts as absent. */
function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutEmpty);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[key, withoutEmpty(item)]])),
  );
}

/** Aliases can stand for billions of values, which the library refuses, or for a value that holds itself. */
function settingsOf(document: Document, file: string): unknown {
  try {
    return withoutEmpty(document.toJS()) ?? {};
  } catch (error) {
    const isAliased = error instanceof RangeError || error instanceof ReferenceError;
    const cause = isAliased ? "its aliases (*name) repeat past the limit; write the values out" : messageOf(error);
    throw new UsageError(`cannot use the configuration ${file}: ${cause}`);
  }
}

/** The offset of the key at `path`, or of the nearest one above it that the file has. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const key = path.at(-1);
  let node: unknown;
  if (isMap(parent)) node = parent.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key)?.key;
  if (isSeq(parent)) node = parent.items[Number(key)];
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

function hostZonesOf(settings: unknown): Record<string, string> {
  const zones = Object.entries(Object(Object(settings).hosts)).flatMap(([name, own]) => {
    const zone = timezone.safeParse(Object(own).timezone).data;
    return zone === undefined ? [] : [[name, zone]];
  });
  return Object.fromEntries(zones);
}

/** Reads a configuration file. A `UsageError` lists everything that is wrong with it, by line and key. */
export function loadConfig(file: string, rules: RuleNames): Config {
  const text = readText(file);
  if (text.includes("\0")) throw new UsageError(`${file} is not UTF-8 text; save it as UTF-8`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const place = (offset: number): string => `${file} line ${lineCounter.linePos(offset).line}`;

  const broken = syntaxError(document, text);
  if (broken) throw new UsageError(`${place(broken.offset)} is not valid YAML: ${broken.cause}`);

  const settings = settingsOf(document, file);
  const folder = dirname(resolve(file));
  const surroundings = {
    folder,
    customCrawlers: customCrawlersSchema(folder).safeParse(Object(settings).customCrawlers).data,
    timezone: timezone.safeParse(document.get("timezone")).data ?? "UTC",
    hostZones: hostZonesOf(settings),
    rules,
  };
  const result = configSchema(surroundings).safeParse(settings, {
    error: (issue) =>
      issue.code === "invalid_type" ? `must be ${KINDS[issue.expected] ?? `a ${issue.expected}`}` : undefined,
  });
  if (result.success) return { ...result.data, file: resolve(file) };

  const lines = problemsOf(result.error.issues)
    .map((problem) => ({ ...problem, offset: offsetOf(document, problem.path) }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ path, text, offset }) => `${place(offset)}: ${keyName(path)} ${text}`);
  throw new UsageError(lines.join("\n"));
}
