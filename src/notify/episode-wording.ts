// How a message puts the news of one episode.
import type { Episode, Risk } from "../alerts/episode.js";
import { adviceOf } from "../render/problem.js";
import { problemOf } from "../reports/problem.js";
import { formatDuration, formatTime } from "../wording.js";
import type { Change, Tracked } from "./mailbox.js";
import { isAboutLogs, needsReminders } from "./news.js";
import type { Topic } from "./topic.js";

/** The worst first. */
const CONSEQUENCES: [Risk, string][] = [
  ["crawl-stop", "Google stops crawling"],
  ["deindex", "pages may drop out of Google"],
  ["throttle", "Google will crawl less"],
];

const PREFIXES: Partial<Record<Change, string>> = { reopened: "again ", worsened: "worse: ", reminder: "still " };

const MAX_URLS = 5;

export function siteOf(host: string | null): string {
  return host ?? "your site";
}

function isOpen({ episode, due }: Tracked): boolean {
  return episode.state === "open" && due !== "withdrawn";
}

/** Logs that arrive late, or can be read again, are a real recovery. Any other episode that vanishes was only misjudged. */
function isMisjudged({ episode, due }: Tracked): boolean {
  return due === "withdrawn" && !isAboutLogs(episode);
}

export function urgency(item: Tracked): number {
  const { episode, due } = item;
  return (
    (isOpen(item) ? 8 : 0) +
    (episode.severity === "critical" ? 4 : 0) +
    (due === "reminder" ? 0 : 2) +
    Math.sign(episode.risks.length)
  );
}

function lengthOf({ started, ended }: Episode): string {
  return formatDuration(Date.parse(ended ?? started) - Date.parse(started));
}

export function subjectOf(item: Tracked): string {
  const { episode, due = "opened", toldAt } = item;
  const { headline, risks } = episode;
  const site = siteOf(episode.host);
  const consequence = CONSEQUENCES.find(([risk]) => risks.includes(risk))?.[1];
  const outlook = consequence ? `; ${consequence}` : "";
  // The headlines of logs-unusable are whole sentences.
  const prefix = episode.cause ? PREFIXES[due]?.replace(/:? $/, ": ") : PREFIXES[due];
  if (isOpen(item)) return `${site}: ${prefix ?? ""}${headline}${outlook}`;
  if (isMisjudged(item)) return `${site}: alert withdrawn (${headline})`;
  if (toldAt !== undefined || due === "withdrawn")
    return episode.cause ? `${site}: recovered (${headline})` : `${site}: recovered from ${headline}`;
  return `${site}: ${headline} for ${lengthOf(episode)}, now recovered`;
}

function describeWithdrawal(item: Tracked, title: string, zone: string): Topic {
  const cause = isMisjudged(item)
    ? "Logs that came later, or changed settings, no longer show it. If keepDays has dropped its beginning, it may still go on."
    : item.episode.rule === "logs-missing"
      ? "The logs have arrived, or their source is no longer expected."
      : "The logs can be judged again.";
  const text = `The alert that began at ${formatTime(item.episode.started, zone)} is closed. ${cause}`;
  return { label: isMisjudged(item) ? "Withdrawn" : "Recovered", tone: "good", title, paragraphs: [{ text }] };
}

function stateOf({ episode, due, seenAt }: Tracked, zone: string): Topic["paragraphs"][number] {
  if (episode.ended) return { lead: "It is over", text: `The last of it was at ${formatTime(episode.ended, zone)}.` };
  const lead = due === "worsened" ? "It has got worse" : due === "reopened" ? "It is back" : "It is not over";
  const age = formatDuration(seenAt - Date.parse(episode.started));
  return { lead, text: `The logs show no recovery by ${formatTime(seenAt, zone)}, ${age} after it began.` };
}

export function describeEpisode(item: Tracked, zone: string): Topic {
  const { episode } = item;
  const title = `${siteOf(episode.host)}: ${episode.headline}`;
  if (item.due === "withdrawn") return describeWithdrawal(item, title, zone);

  const problem = problemOf(episode);
  const isCritical = episode.severity === "critical";
  const commands = [{ title: 'To see the rest, run this with "crawlwatch sql"', text: episode.sql }];
  if (isOpen(item) && needsReminders(episode)) {
    commands.unshift({ title: "To stop the daily reminders", text: `crawlwatch alerts --ack ${episode.id}` });
  }
  const [first, last] = [episode.timeline[0], episode.timeline.at(-1)];
  return {
    label: isOpen(item) ? (isCritical ? "Critical" : "Warning") : "Recovered",
    tone: isOpen(item) ? episode.severity : "good",
    title,
    paragraphs: [
      { text: problem.summary },
      stateOf(item, zone),
      ...adviceOf(problem).map(([lead, text]) => ({ lead, text })),
    ],
    timeline: first &&
      last && { steps: episode.timeline, from: formatTime(first.from, zone), to: formatTime(last.from, zone) },
    list: episode.examples.length > 0 ? { title: "Worst URLs", items: episode.examples.slice(0, MAX_URLS) } : undefined,
    commands,
  };
}
