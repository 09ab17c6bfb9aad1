// A host's days in a dozen lines: a row for each day of a short period, and for each week or month of a longer one.
import type { Row } from "../store/store.js";
import { addDays } from "../time.js";
import { formatCount } from "../wording.js";
import type { Block } from "./output.js";

const MOST_ROWS = 16;
const BAR_LENGTH = 20;
const LEVELS = "▁▂▃▄▅▆▇█";
const NO_CRAWL = "0";
const NO_LOGS = "?";

/** A day's row of the `daily` table, if a log covers it. */
type Day = { day: string; row: Row | undefined };

function calendar(daily: Row[]): Day[] {
  const rows = new Map(daily.map((row) => [row.day, row]));
  const last = String(daily.at(-1)?.day);
  const days: Day[] = [];
  for (let day = String(daily[0]?.day); ; day = addDays(day, 1)) {
    days.push({ day, row: rows.get(day) });
    if (day === last) return days;
  }
}

function sum(days: Day[], column: string): number | null {
  const known = days.map(({ row }) => row?.[column]).filter((value) => typeof value === "number");
  return known.length === 0 ? null : known.reduce((total, value) => total + value, 0);
}

function spark({ row }: Day, column: string, peak: number): string {
  if (row === undefined) return NO_LOGS;
  return LEVELS[Math.ceil((Number(row[column]) / peak) * LEVELS.length) - 1] ?? NO_CRAWL;
}

function weekday(day: string): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

function dayBlocks(days: Day[], peak: number): Block[] {
  const measured = ["bytes", "avg_response_ms"].filter((column) => sum(days, column) !== null);
  const rows = days.map(({ day, row }) => ({
    ...row,
    day,
    "": row === undefined ? "no logs" : "█".repeat(Math.ceil((Number(row.requests) / peak) * BAR_LENGTH)),
  }));
  return [
    { kind: "heading", level: 3, text: "By day" },
    { kind: "table", rows, columns: ["day", "requests", "", "failures", ...measured] },
  ];
}

function groupBlocks(days: Day[], peak: number, unit: "week" | "month"): Block[] {
  const groups = new Map<string, Day[]>();
  for (const day of days) {
    const key = unit === "week" ? addDays(day.day, -weekday(day.day)) : day.day.slice(0, 7);
    groups.set(key, [...(groups.get(key) ?? []), day]);
  }
  const rows = [...groups].map(([key, group], index): Row => {
    const first = group[0]?.day ?? key;
    const skipped = index > 0 ? 0 : unit === "week" ? weekday(first) : Number(first.slice(8)) - 1;
    const worst = group.reduce((a, b) => (Number(b.row?.failures ?? 0) > Number(a.row?.failures ?? 0) ? b : a));
    return {
      [unit === "week" ? "week_of" : "month"]: key,
      [unit === "week" ? "MTWTFSS" : "days"]:
        " ".repeat(skipped) + group.map((day) => spark(day, "requests", peak)).join(""),
      requests: sum(group, "requests"),
      bytes: sum(group, "bytes"),
      failures: sum(group, "failures"),
      worst_day: worst.row?.failures ? `${worst.day} (${formatCount(Number(worst.row.failures))})` : "",
    };
  });
  const key = [
    ...(days.some(({ row }) => row?.requests === 0) ? [`${NO_CRAWL} is a day without a crawl.`] : []),
    ...(days.some(({ row }) => row === undefined) ? [`${NO_LOGS} is a day without logs.`] : []),
  ];
  return [
    { kind: "heading", level: 3, text: `By ${unit}, with a bar for each day` },
    { kind: "table", rows: rows.filter(({ requests }) => unit === "week" || requests !== null) },
    { kind: "text", tone: "quiet", text: [...key, '"crawlwatch report --table daily" lists every day.'].join(" ") },
  ];
}

/** `daily` holds one host's rows, in order, and at least one with requests. */
export function trendBlocks(daily: Row[]): Block[] {
  const days = calendar(daily);
  const peak = daily.reduce((most, row) => Math.max(most, Number(row.requests)), 0);
  if (days.length <= MOST_ROWS) return dayBlocks(days, peak);
  return groupBlocks(days, peak, days.length <= MOST_ROWS * 7 ? "week" : "month");
}
