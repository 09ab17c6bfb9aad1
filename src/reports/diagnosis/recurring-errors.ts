// The bursts of failures that are each too small for an alert.
import { sqlLiteral } from "../../store/queries.js";
import { SECOND } from "../../time.js";
import { countOf, formatDuration } from "../../wording.js";
import { queryCheck } from "./check.js";
import { needsDays } from "./hosts.js";

type Overall = Record<"bursts" | "days" | "requests" | "seconds", number> & {
  status: number | null;
  usual_time: string | null;
};

export const recurringErrors = queryCheck<Overall>({
  name: "recurring-errors",
  headline: "Short bursts of errors that keep coming",
  clear: "Outside the alert episodes, no short bursts of failures keep coming.",
  isGoogles: true,
  needs: [needsDays(3)],
  async preamble(_, episodes) {
    const outages = episodes.filter(
      ({ rule, section }) => section === null && ["server-errors", "rate-limited", "timeouts"].includes(rule),
    );
    return `SET VARIABLE episodes = ${sqlLiteral(JSON.stringify(outages, ["host", "started", "ended"]))};\n`;
  },
  explain: ({ bursts, days, requests, seconds, status, usual_time }, _, { scope }) => ({
    severity: "notice",
    summary:
      `On ${countOf(days, "day")}, ${countOf(bursts, "burst")} of up to ${formatDuration(Math.max(1, seconds) * SECOND)} gave Google ` +
      `${countOf(requests, "failure")}, mostly ${status ?? "no answer"}, ${usual_time ? `usually at about ${usual_time} ${scope.timezone}` : "at no usual time of day"}.`,
    consequence: "Each is too short to cost a page its place. Google may crawl a little less after them.",
    action: usual_time
      ? "See what runs at that time, such as a deploy, a restart or a backup. Let the new process answer before the old one stops."
      : "Look these times up in the server's error log and among the deploys.",
  }),
});
