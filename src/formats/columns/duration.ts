// Which column holds the response time, and in what unit.
import { SECOND } from "../../time.js";
import type { Path } from "../readers/paths.js";
import { areImplausible } from "../shapes.js";
import { type FoundColumn, listColumns } from "./columns.js";
import { DURATION_NAME, unitNamed, unitWarning } from "./names.js";
import { hasDecimals, standardNumber } from "./values.js";

export interface Duration {
  /** Added up, for ALB's three parts. */
  paths: Path[];
  /** Absent when each value has its own unit. */
  unitMs?: number;
  isFractional: boolean;
}

export const VALUE_WITH_UNIT = /^([\d.]+) ?(ms|us|\xc2\xb5s|ns|s)$/;

const ALB_TIMES = ["requestprocessingtime", "targetprocessingtime", "responseprocessingtime"];
/** Beside these, `time-taken` is IIS's. */
const IIS_COLUMNS = ["scsubstatus", "sip", "sport", "computername"];

export function durationOf(column: FoundColumn, unitMs: number | undefined): Duration {
  return { paths: [column.path], unitMs, isFractional: unitMs === SECOND || hasDecimals(column.values) };
}

/** The unit that goes with a name that states none. */
function customaryUnit(name: string, { texts }: FoundColumn, columns: FoundColumn[]): number | undefined {
  // nginx's always has decimals; Apache's templates give the same name to microseconds.
  const isNginx =
    (texts.some((text) => /^\d+[.,](\d{1,3}|\d+e-\d+)$/i.test(text)) &&
      !texts.some((text) => /\.\d{4,9}$/.test(text))) ||
    texts.every((text) => text === "0");
  if (/^req(uest)?time$/.test(name) && isNginx) return SECOND;
  if (name === "eventduration") return unitNamed("ns");
  const isIis = columns.some(({ names }) => names.some((other) => IIS_COLUMNS.includes(other)));
  // IIS has no fractions and ASP.NET Core has four decimals. Others count seconds, whose last zeros JSON drops.
  const mayBeSeconds =
    texts.some((text) => /\.\d*[1-9]/.test(text)) && !texts.some((text) => /\d\d\.\d{4}$/.test(text));
  return name === "timetaken" && isIis && !mayBeSeconds ? 1 : undefined;
}

/** A number without a unit could be out by a factor of a thousand, so it is left unknown. */
export function findDuration(columns: FoundColumn[]): { duration?: Duration; warning?: string } {
  const parts = ALB_TIMES.flatMap((name) => columns.find(({ names }) => names.includes(name)) ?? []);
  if (parts.length === ALB_TIMES.length) {
    return { duration: { paths: parts.map(({ path }) => path), unitMs: SECOND, isFractional: true } };
  }
  let warning: string | undefined;
  for (const column of columns) {
    const [name, suffix] = column.names.map((name) => DURATION_NAME.exec(name)).find(Boolean) ?? [];
    if (name === undefined || suffix === undefined) continue;
    // Protobuf splits a time in two, and neither part is the whole.
    if (/\.(?:seconds|nanos)$/.test(column.label)) {
      warning ??= unitWarning(listColumns([column]));
      continue;
    }
    const stated = unitNamed(suffix);
    if (stated !== undefined || column.texts.some((text) => VALUE_WITH_UNIT.test(text)))
      return { duration: durationOf(column, stated) };
    const unitMs = customaryUnit(name, column, columns);
    const amounts = column.texts.map((text) => Number(standardNumber(text, true)));
    if (unitMs !== undefined && !areImplausible(amounts.map((amount) => amount * unitMs)))
      return { duration: durationOf(column, unitMs) };
    // A name such as request_time can also hold the time of day.
    if (suffix === "" && amounts.some((amount) => amount < 1e9)) warning ??= unitWarning(listColumns([column]));
  }
  return { warning };
}
