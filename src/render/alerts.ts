import type { Alerts, Episode } from "../alerts/episode.js";
import { problemOf } from "../reports/problem.js";
import { countOf, formatTime } from "../wording.js";
import type { Block, Output } from "./output.js";
import { problemBlocks } from "./problem.js";

const CSV_COLUMNS =
  "id rule host severity state risks started ended requests urls summary action examples sql section audience cause visits";
const SHOWN_EXAMPLES = 5;
/** Further episodes get one line each, up to a limit. */
const SHOWN = { open: 10, recovered: 3, lines: 40 };

function episodeBlocks(episode: Episode): Block[] {
  const { id, rule, host, headline, severity, state, examples } = episode;
  const label = state === "open" ? `Open, ${severity}` : "Recovered";
  const text = `${label}: ${headline}${host === null ? "" : ` on ${host}`} (${rule}, ${id})`;
  const problem = problemOf({ ...episode, examples: examples.slice(0, SHOWN_EXAMPLES) });
  return problemBlocks(problem, { text, tone: state === "open" ? severity : "good" }, true);
}

function briefBlocks(title: string, episodes: Episode[], zone: string): Block[] {
  if (episodes.length === 0) return [];
  const rows = episodes
    .slice(0, SHOWN.lines)
    .map(({ id, host, rule, headline, severity, started, ended, requests, urls }) => ({
      started: formatTime(started, zone),
      ...(ended === null ? { severity } : { ended: formatTime(ended, zone) }),
      ...(host === null ? {} : { host }),
      ...{ problem: headline, requests, urls, rule, id },
    }));
  const more = episodes.length > rows.length ? `And ${countOf(episodes.length - rows.length, "more episode")}. ` : "";
  return [
    { kind: "heading", level: 2, text: title },
    { kind: "table", rows },
    { kind: "text", tone: "quiet", text: `${more}"crawlwatch alerts --format json" has each of these in full.` },
  ];
}

function verdictOf({ at, note }: Alerts, open: number, recovered: number, zone: string): Block {
  if (at === null) return { kind: "text", text: "The database holds no log, so there is nothing to judge." };
  const time = formatTime(at, zone);
  if (open + recovered === 0)
    return { kind: "text", tone: note ? "warning" : "good", text: `No alerts up to ${time}.` };
  const past = recovered > 0 ? `; ${countOf(recovered, "episode")} recovered` : "";
  return { kind: "text", text: `${open === 0 ? "Nothing" : countOf(open, "episode")} open at ${time}${past}.` };
}

export function alertsOutput(result: Alerts, zone = "UTC"): Output {
  const open = result.alerts.filter(({ state }) => state === "open");
  const recovered = result.alerts.filter(({ state }) => state === "recovered");
  return {
    json: result,
    blocks: [
      { kind: "heading", level: 1, text: "Alerts" },
      verdictOf(result, open.length, recovered.length, zone),
      ...(result.note ? [{ kind: "text", tone: "warning", text: result.note } as const] : []),
      ...open.slice(0, SHOWN.open).flatMap(episodeBlocks),
      ...briefBlocks("Also open", open.slice(SHOWN.open), zone),
      ...recovered.slice(0, SHOWN.recovered).flatMap(episodeBlocks),
      ...briefBlocks("Earlier, and recovered", recovered.slice(SHOWN.recovered), zone),
    ],
    columns: CSV_COLUMNS.split(" "),
    rows: result.alerts.map(({ timeline: _, ...episode }) => ({
      ...episode,
      risks: episode.risks.join(" "),
      examples: episode.examples.join(" "),
    })),
  };
}
