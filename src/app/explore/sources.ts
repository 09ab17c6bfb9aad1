// Who came, and what the logs cover.
import { STEP_UNITS } from "../../reports/page.js";
import { query } from "../../store/queries.js";
import type { ScopeOptions } from "../scope.js";
import { compose, Question } from "./question.js";
import { headFor, remembered, withFilter } from "./screen.js";

const ROWS = 1000;

export interface Bot
  extends Record<"crawler" | "layer" | "last_seen", string>,
    Record<"verified" | "spoofed" | "unknown" | "errors", number> {
  operator: string | null;
  purpose: string | null;
  is_by_claim: boolean | null;
  bytes: number | null;
}

export type Stretch = Record<"source" | "started" | "ended", string>;

export const bots = remembered("bots", (context, options: ScopeOptions) =>
  withFilter(context, options, {}, async (db) => ({
    head: headFor(db),
    ...(await new Question(compose("bots")).table<Bot>(db)),
  })),
);

export const sources = remembered("sources", (context, options: ScopeOptions) =>
  withFilter(context, { ...options, days: "all" }, {}, async (db) => {
    const { gapHours } = STEP_UNITS.hour;
    return {
      head: headFor(db),
      gapHours,
      statusSql: { sources: query("delivery/sources"), runs: query("delivery/runs") },
      covered: await new Question(compose("covered"), { gap_hours: gapHours }).table<Stretch>(db),
      logs: await new Question(compose("logs")).table(db, ROWS),
      rejected: await new Question(compose("rejected")).table(db, ROWS),
    };
  }),
);
