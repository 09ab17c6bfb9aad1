// The crawl over the steps of a chart.
import { crawlStatsQuery } from "../../reports/crawl-stats.js";
import type { Scoped } from "../../reports/scope.js";
import { bare, compose, Question } from "./question.js";
import { isDaily, type Step, timelineOf, withCoverage } from "./steps.js";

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
  const timeline = timelineOf(db);
  const { minutes, origin } = timeline;
  const daily = isDaily({ minutes });
  const parts = { steps: compose(daily ? "day-steps" : "short-steps"), statement: bare(crawlStatsQuery("daily")) };
  const { rows, sql } = await new Question(compose("series", parts), { minutes, origin }).table<
    Figures & { step: string }
  >(db);
  const found = new Map(rows.map(({ step, ...figures }) => [Date.parse(step), figures]));

  const points = (await withCoverage(db, timeline)).map(({ key, isGap, ...step }): Point => {
    const figures = found.get(key) ?? (isGap || daily ? UNKNOWN : NONE);
    return { ...step, ...figures, isPart: figures.requests !== null && step.isPart };
  });
  return { minutes, points, sql };
}
