// The columns that a sample of records has, with their names and values.
import { toText } from "../escapes.js";
import { stringOf } from "../fields.js";
import type { JsonRecord } from "../format.js";
import { eachValue, type Path } from "../readers/paths.js";
import { endsInAddress, isRequestLine, isStatus, isTarget } from "../shapes.js";
import { simplify } from "./names.js";

export interface FoundColumn {
  path: Path;
  /** Its keys joined by dots, as the configuration names it. */
  label: string;
  /** Its whole name first, then the name without each container in front. */
  names: string[];
  /** The words of its name in lower case, with spaces between. */
  words: string;
  values: unknown[];
  /** The values that are not empty. */
  texts: string[];
  /** It stands outside the object that holds the request, so it is about the shipping. */
  isOutside: boolean;
}

/** A record with more has strangers' words for keys. */
const MAX_COLUMNS = 1000;
const LONGEST_NAME = 200;
/** Enough to judge a value by. */
const LONGEST_TEXT = 2000;

/** Names of objects that only hold fields. */
const CONTAINER =
  /^(?:_source|fields|@?attributes|result|json(?:payload)?|data|log|message|properties|nginx|apache|access|http(?:request)?|req(?:uest)?|res(?:ponse)?|headers?)\./i;

function namesOf(name: string): string[] {
  const inner = name.replace(CONTAINER, "");
  return inner === name ? [simplify(name)] : [simplify(name), ...namesOf(inner)];
}

function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}

/** The deepest object with an address, a URL and a status, as the start of its columns' labels. */
function homeOf(columns: { label: string; texts: string[] }[]): string {
  const shapes = [endsInAddress, (text: string) => isTarget(text) || isRequestLine(text), isStatus];
  const [first = [], ...others] = shapes.map((hasShape) =>
    columns.filter(({ texts }) => texts.some(hasShape)).map(({ label }) => label),
  );
  const starts = new Set(
    first.flatMap((label) => [...label.matchAll(/\./g)].map(({ index }) => label.slice(0, index + 1))),
  );
  const homes = [...starts].filter((start) =>
    others.every((labels) => labels.some((label) => label.startsWith(start))),
  );
  return homes.sort((a, b) => b.length - a.length)[0] ?? "";
}

/** Those of the request come before those of its shipping. */
export function findColumns(records: JsonRecord[]): FoundColumn[] {
  const found = new Map<string, Pick<FoundColumn, "path" | "label" | "values" | "texts">>();
  for (const record of records) {
    eachValue(record, (path, value, isLeaf) => {
      const label = isLeaf ? path.join(".") : "";
      if (!isLeaf || label.length > LONGEST_NAME || (found.size === MAX_COLUMNS && !found.has(label))) return;
      const column = found.get(label) ?? { path, label, values: [], texts: [] };
      found.set(label, column);
      column.values.push(value);
      const text = typeof value === "boolean" ? String(value) : stringOf(value);
      if (text !== null) column.texts.push(text.slice(0, LONGEST_TEXT));
    });
  }
  const home = homeOf([...found.values()]);
  return [...found.values()]
    .map((column) => {
      const isOutside = !column.label.startsWith(home);
      const own = isOutside ? column.label : column.label.slice(home.length);
      return {
        ...column,
        names: [...new Set([...namesOf(column.label), ...namesOf(own)])],
        words: wordsOf(own),
        isOutside,
      };
    })
    .sort((a, b) => Number(a.isOutside) - Number(b.isOutside));
}

export function listColumns(columns: FoundColumn[]): string {
  return columns
    .slice(0, 60)
    .map(({ label }) => toText(label).slice(0, 60))
    .join(", ");
}
