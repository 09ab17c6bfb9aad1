// The crawl over the steps of a chart.
import { crawlStatsQuery } from "../../reports/crawl-stats.js";
import { STEP_UNITS } from "../../reports/page.js";
import type { Scoped } from "../../reports/scope.js";
import { query } from "../../store/queries.js";
import { MINUTE } from "../../time.js";
import { bare, compose, Question } from "./question.js";
import { isDaily, type Step, timelineOf } from "./steps.js";

type Figures = Record<"requests" | "errors" | "failures" | "bytes" | "avg_response_ms", number | null>;

/** The figures are null where no log covers the step. */
export interface Point extends Omit<Step, "key">, Figures {
  /** True if the logs begin or end within it. */
  isPart: boolean;
}

export interface Series {
  minutes: number;
  points: Point[];
  sql: string;
}

const UNKNOWN: Figures = { requests: null, errors: null, failures: null, bytes: null, avg_response_ms: null };
const NONE: Figures = { ...UNKNOWN, requests: 0, errors: 0, failures: 0, bytes: 0 };

export async function readSeries(db: Scoped): Promise<Series> {
  const { minutes, origin, steps } = timelineOf(db);
  const daily = isDaily({ minutes });
  const parts = { steps: compose(daily ? "day-steps" : "short-steps"), statement: bare(crawlStatsQuery("daily")) };
  const { rows, sql } = await new Question(compose("series", parts), { minutes, origin }).table<
    Figures & { step: string }
  >(db);
  const found = new Map(rows.map(({ step, ...figures }) => [Date.parse(step), figures]));

  const { gapHours, slackMinutes } = STEP_UNITS[daily ? "day" : "hour"];
  await db.run(query("page/keep-stretches"), { timezone: "UTC", gap_hours: gapHours });
  const stretches = await db.all<Record<"started" | "ended", number>>(query("explore/stretches"));
  const slack = slackMinutes * MINUTE;
  const points = steps.map(({ key, since, until }): Point => {
    const touching = stretches.filter(({ started, ended }) => started < until && ended >= since);
    const isWhole = touching.some(({ started, ended }) => started < since + slack && ended > until - slack);
    const figures = found.get(key) ?? (touching.length > 0 && !daily ? NONE : UNKNOWN);
    return { since, until, ...figures, isPart: figures.requests !== null && !isWhole };
  });
  return { minutes, points, sql };
}
