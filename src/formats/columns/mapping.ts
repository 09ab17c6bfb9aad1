// Works out which column of a log holds which field: by the configuration, then by names, then by values.
import { Failure, UsageError } from "../../errors.js";
import { toBytes } from "../escapes.js";
import { COLUMNS } from "../fields.js";
import type { JsonRecord } from "../format.js";
import type { Path } from "../readers/paths.js";
import { isSiteName } from "../shapes.js";
import { columnNamed, fits } from "./by-name.js";
import { columnsShaped, SIGNS } from "./by-value.js";
import { type FoundColumn, findColumns, listColumns } from "./columns.js";
import { type Duration, durationOf, findDuration } from "./duration.js";
import { ALIASES, type Field, fieldNamed, REQUIRED_FIELDS, simplify, unitOfKey } from "./names.js";

export interface Mapping {
  paths: Partial<Record<Field, Path>>;
  duration?: Duration;
  /** The fields that only their values gave away. */
  inferred: Field[];
  /** Fields that a log cannot do without, for which several columns fit. */
  doubts: { field: Field; message: string }[];
  warnings: string[];
}

/** The configuration's keys, where they are not just the field's name in snake case. */
const KEYS: Partial<Record<Field, string>> = { time: "ts", clock: "time", peer: "ip", url: "path" };
const VITAL: Field[] = [...REQUIRED_FIELDS, "request", "userAgent"];

function keyOf(field: Field): string {
  return KEYS[field] ?? field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function mapGiven(given: Record<string, string>, columns: FoundColumn[], mapping: Mapping): void {
  for (const [ours, theirs] of Object.entries(given)) {
    const [field, unitMs] = [fieldNamed(ours), unitOfKey(ours)];
    if (field === undefined && unitMs === undefined) {
      const known = `${Object.keys(COLUMNS).join(", ")}, query, request, forwarded_for, request_id, duration_s or duration_us`;
      throw new UsageError(`columns.${ours} is not one of our fields; write OURS: THEIRS, where OURS is ${known}`);
    }
    const name = toBytes(theirs);
    const column =
      columns.find(({ label }) => label === name) ?? columns.find(({ names }) => names[0] === simplify(name));
    if (column === undefined)
      throw new Failure(`it has no column "${theirs}" (columns.${ours}); it has ${listColumns(columns)}`);
    if (field === undefined) mapping.duration = durationOf(column, unitMs);
    else mapping.paths[simplify(ours) === "time" && fits("clock", column, columns) ? "clock" : field] = column.path;
  }
}

function mapValues(free: () => FoundColumn[], records: number, hasClock: boolean, mapping: Mapping): void {
  const { paths, inferred, doubts, warnings } = mapping;
  const said: string[] = [];
  for (const field of Object.keys(SIGNS) as Field[]) {
    const isInRequestLine = paths.request !== undefined && ["url", "method", "protocol", "query"].includes(field);
    if (field === "clock" && hasClock) continue;
    if (paths[field] !== undefined || isInRequestLine || (field === "request" && paths.url !== undefined)) continue;
    const [column, ...others] = columnsShaped(field, free(), records);
    if (column === undefined) continue;
    if (others.length === 0) {
      paths[field] = column.path;
      inferred.push(field);
      said.push(`${keyOf(field)}: ${listColumns([column])}`);
      continue;
    }
    const message = `several of its columns could be ${keyOf(field)} (${listColumns([column, ...others])}); name the right one in the source's configuration: columns: { ${keyOf(field)}: NAME }`;
    if (VITAL.includes(field)) doubts.push({ field, message });
    else warnings.push(message);
  }
  if (said.length > 0) {
    warnings.push(
      `some of its columns were inferred from their values; to confirm or correct that, put in the source's configuration columns: { ${said.join(", ")} }`,
    );
  }
}

/** `given` is the configuration's `columns`. */
export function mapColumns(records: JsonRecord[], given: Record<string, string> = {}): Mapping {
  const columns = findColumns(records);
  const mapping: Mapping = { paths: {}, inferred: [], doubts: [], warnings: [] };
  const { paths } = mapping;
  mapGiven(given, columns, mapping);
  if (mapping.duration === undefined) {
    const { duration, warning } = findDuration(columns);
    mapping.duration = duration;
    if (warning !== undefined) mapping.warnings.push(warning);
  }

  const free = (): FoundColumn[] => {
    const taken = new Set([...Object.values(paths), ...(mapping.duration?.paths ?? [])]);
    return columns.filter(({ path }) => !taken.has(path));
  };
  for (const [field, aliases] of ALIASES) {
    if (paths[field] !== undefined || (field === "request" && paths.url !== undefined)) continue;
    const column = columnNamed(field, aliases, free(), columns);
    if (column !== undefined) paths[field] = column.path;
  }
  const hasClock = columns.some(
    ({ path, texts }) => path === paths.time && texts.some((text) => /:|\d{9}|^\d{5}[.,]/.test(text)),
  );
  mapValues(free, records.length, hasClock, mapping);
  const machine = free().find(({ names, texts }) => names.includes("host") && texts.some(isSiteName));
  if (paths.host === undefined && machine !== undefined) {
    const name = listColumns([machine]);
    mapping.warnings.push(
      `its ${name} is taken for the machine that shipped it; if it is the site, put in the source's configuration columns: { host: ${name} }`,
    );
  }
  return mapping;
}
