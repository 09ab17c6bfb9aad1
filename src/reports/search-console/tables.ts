// The three shapes of table in an export. Each is known by its cells, since file names and headers are translated.
import { toHostName } from "../../config/host-name.js";
import { Failure } from "../../errors.js";
import { addDays, parseTypedTime } from "../../time.js";
import { formatShare } from "../../wording.js";
import { type Breakdown, breakdownOf, toEnglish } from "./labels.js";

export type ExportDay = { day: string; requests: number; bytes: number | null; avg_response_ms: number | null };
export type ExportShare = { breakdown: Breakdown; label: string; share: number };
export type ExportHost = { host: string; requests: number; status: string | null };

export interface ExportTables {
  days: ExportDay[];
  shares: ExportShare[];
  hosts: ExportHost[];
}

export type ExportPart = Partial<ExportTables> & { hasUnits?: boolean };

const DATE = /^(\d{1,4})[-/.] ?(\d\d?)[-/.] ?(\d{1,4})(?:[T ]0?0:00.*)?$/;
const RATIO = /^(\d*(?:[.,]\d+)?(?:e-\d+)?)\s*(%?)$/i;
const HOST = /^[^\s/]+\.[^\s/]+$/;
/** No cell of the three shapes is longer than a host name can be, so the patterns see no more of one that is. */
const LONGEST_CELL = 255;
/** A spreadsheet may have saved each ratio as a whole percentage. */
const ROUNDING = 0.05;

/** Counts are whole, so a separator before three digits can only mark thousands. */
export function toCount(text: string): number | undefined {
  const digits = /^\d{1,3}([\s,.'’]\d{3})+([.,]\d\d?)?$/.test(text) ? text.replace(/\D(?=\d{3})/g, "") : text;
  return /^\d+([.,]\d+)?(e\+?\d+)?$/i.test(digits) ? Math.round(Number(digits.replace(",", "."))) : undefined;
}

function countIn(row: string[], column: number): number | null {
  const text = row[column] ?? "";
  const count = toCount(text);
  if (count !== undefined && Number.isSafeInteger(count)) return count;
  if (text === "" && column > 1) return null;
  throw new Failure(`"${text}" in the row of ${row[0]} is not a count; use the file as Search Console wrote it`);
}

function toDay(year = "", month = "", day = ""): string | undefined {
  const text = `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return parseTypedTime(text, "UTC") === undefined ? undefined : text;
}

/** A spreadsheet rewrites dates in its own order. An export has no gaps, so the right order gives days in a row. */
function toDays(dates: string[]): string[] {
  const parts = dates.map((date) => DATE.exec(date)?.slice(1) ?? []);
  const orders = parts.every(([first]) => first?.length === 4)
    ? [parts.map(([year, month, day]) => toDay(year, month, day))]
    : [
        parts.map(([day, month, year]) => toDay(year, month, day)),
        parts.map(([month, day, year]) => toDay(year, month, day)),
      ];
  const valid = orders.filter((days) => days.every((day) => day !== undefined));
  const inARow = valid.filter((days) =>
    days.toSorted().every((day, index, all) => day === addDays(all[0] ?? day, index)),
  );
  const [days, other = days] = inARow.length > 0 ? inARow : valid;
  const advice = "use the file as Search Console wrote it, with dates such as 2026-11-02";
  if (days === undefined) throw new Failure(`"${dates[orders[0]?.indexOf(undefined) ?? 0]}" is not a day; ${advice}`);
  if (String(days) !== String(other))
    throw new Failure(`day and month cannot be told apart in "${dates[0]}"; ${advice}`);
  const repeated = days.find((day, index) => days.indexOf(day) < index);
  if (repeated !== undefined) throw new Failure(`it has two rows for ${repeated}; ${advice}`);
  return days;
}

function readDays(rows: string[][]): ExportDay[] {
  const days = toDays(rows.map(([date = ""]) => date));
  return rows
    .map((row, index) => {
      const requests = countIn(row, 1) ?? 0;
      const avg_response_ms = requests === 0 ? null : countIn(row, 3);
      return { day: days[index] ?? "", requests, bytes: countIn(row, 2), avg_response_ms };
    })
    .sort((a, b) => (a.day < b.day ? -1 : 1));
}

function toShare(text = ""): number | undefined {
  const [, number, percent] = RATIO.exec(text) ?? [];
  const share = Number(`${number?.replace(",", ".")}`) / (percent ? 100 : 1);
  return number && share <= 1 ? Number(share.toFixed(6)) : undefined;
}

function readShares(header: string, rows: string[][]): ExportShare[] {
  const breakdown = breakdownOf(
    header,
    rows.map(([label = ""]) => label),
  );
  if (breakdown === undefined) return [];
  const shares = new Map<string, number>();
  for (const [text = "", ratio] of rows) {
    const label = toEnglish(text, breakdown);
    const share = toShare(ratio);
    if (share === undefined)
      throw new Failure(`"${ratio}" in the row of ${text} is not a ratio from 0 to 1; export it again`);
    shares.set(label, (shares.get(label) ?? 0) + share);
  }
  const sum = [...shares.values()].reduce((a, b) => a + b);
  if (Math.abs(sum - 1) > ROUNDING) {
    throw new Failure(`its ratios add up to ${formatShare(sum)}, so a row is missing or changed; export it again`);
  }
  return [...shares].map(([label, share]) => ({ breakdown, label, share }));
}

function readHost(row: string[]): ExportHost {
  const [name = "", , status] = row;
  return {
    host: toHostName(name) ?? name,
    requests: countIn(row, 1) ?? 0,
    status: status ? toEnglish(status, "status") : null,
  };
}

/** What one CSV file adds to an export: nothing, if it has none of the three shapes. */
export function readTable(table: string[][]): ExportPart {
  // Titles above the header and remarks below the rows have one cell, or a date.
  const rows = table
    .filter((row) => row.filter(Boolean).length > 1)
    .map((row) => row.map((cell) => cell.slice(0, LONGEST_CELL)));
  const start = rows.findIndex((row) => !/\d/.test(row.join()));
  const header = (rows[start] ?? []).filter(Boolean);
  const body = rows.slice(start).filter(([first = ""]) => first !== header[0] && !/^(total|sum)\w*:?$/i.test(first));
  if (body.length === 0) return {};
  const hasUnits = /[(（]/.test(header.join());
  if (header.length === 4 && (hasUnits || DATE.test(body[0]?.[0] ?? ""))) return { days: readDays(body), hasUnits };
  if (header.length === 3 && body.some(([first = ""]) => HOST.test(first))) return { hosts: body.map(readHost) };
  const hasRatios = header.length === 2 && body.some(([, second]) => toShare(second) !== undefined);
  return hasRatios ? { shares: readShares(header[0] ?? "", body) } : {};
}
