// Puts what is due in a mailbox into a subject and topics.
import type { Config } from "../config/config.js";
import { printable } from "../render/text.js";
import { countOf, formatCount, formatShare, formatTime } from "../wording.js";
import { describeEpisode, siteOf, subjectOf, urgency } from "./episode-wording.js";
import type { HostWeek, Mailbox, RunFailure, Week } from "./mailbox.js";
import type { Topic } from "./topic.js";

export interface Letter {
  subject: string;
  topics: Topic[];
  footer: string;
}

/** Gmail cuts a message off at about 100 kB, so further episodes get a line each. */
export const MAX_IN_FULL = 6;
const MAX_IN_BRIEF = 100;
const MAX_SUBJECT_LENGTH = 200;

function describeFailure({ at, problems, over }: RunFailure, zone: string): Topic {
  const when = formatTime(at, zone);
  const paragraphs = over
    ? [{ text: `The run at ${when} failed. A later run went well, so there is nothing to do.` }]
    : [
        { text: `The run at ${when} failed. Until that is put right, problems on the site may go unreported.` },
        { lead: "What to do", text: "Fix the cause below. This message is repeated daily while runs keep failing." },
      ];
  const list = { title: "What went wrong", items: problems };
  return { label: "Failed run", tone: over ? "quiet" : "warning", title: "A crawlwatch run failed", paragraphs, list };
}

function describeHostWeek({ requests, failures, requestsBefore }: HostWeek): string {
  const before = requestsBefore === null ? "" : ` The week before: ${formatCount(requestsBefore)}.`;
  if (requests === null) return `The logs hold no request from Google.${before}`;
  const failed = failures === 0 ? "none" : `${formatCount(failures)} (${formatShare(failures / requests)})`;
  return `${countOf(requests, "request")} from Google, of which ${failed} failed.${before}`;
}

function describeWeek({ from, until, hosts, episodes, recurring = [] }: Week, zone: string): Topic {
  const dayOf = (time: number): string => formatTime(time, zone).slice(0, 10);
  const paragraphs: Topic["paragraphs"] = hosts
    .slice(0, MAX_IN_BRIEF)
    .map((week) => ({ lead: siteOf(week.host), text: describeHostWeek(week) }));
  if (hosts.length === 0) paragraphs.push({ text: "The logs hold no request from Google in the last two weeks." });
  for (const { host, summary } of recurring.slice(0, MAX_IN_BRIEF)) {
    paragraphs.push({ lead: `${siteOf(host)}, below the alerts`, text: summary });
  }
  if (episodes.length === 0) paragraphs.push({ text: "No alert was raised." });
  const items = episodes
    .slice(0, MAX_IN_BRIEF)
    .map(({ host, headline, state }) => `${siteOf(host)}: ${headline} (${state})`);
  return {
    label: "Weekly summary",
    tone: "quiet",
    title: `${dayOf(from)} to ${dayOf(until - 1)}`,
    paragraphs,
    list: items.length > 0 ? { title: "Alerts", items } : undefined,
  };
}

/** "a.example", or "a.example and 2 more hosts". */
function nameHosts(hosts: (string | null | undefined)[]): string {
  const [first, ...others] = new Set(hosts.filter((host) => typeof host === "string"));
  if (first === undefined) return "crawlwatch";
  return others.length === 0 ? first : `${first} and ${countOf(others.length, "more host")}`;
}

export function seal(subject: string, topics: Topic[], config: Config): Letter {
  return {
    subject: printable(subject).slice(0, MAX_SUBJECT_LENGTH),
    topics,
    footer: `Sent by crawlwatch. Recipients and thresholds are set in ${config.file ?? "crawlwatch.yaml"}.`,
  };
}

/** Everything that is due in a mailbox, the most urgent first. */
export function writeLetter({ episodes, failure, week }: Mailbox, config: Config): Letter {
  const due = episodes.filter((item) => item.due).sort((a, b) => urgency(b) - urgency(a));
  const topics = due.slice(0, MAX_IN_FULL).map((item) => describeEpisode(item, config.timezone));
  const rest = due.slice(MAX_IN_FULL);
  if (rest.length > 0) {
    const paragraphs = [{ text: '"crawlwatch alerts" shows each in full.' }];
    const list = { title: "In brief", items: rest.slice(0, MAX_IN_BRIEF).map(subjectOf), alerts: rest.length };
    topics.push({ label: "Also", tone: "quiet", title: countOf(rest.length, "more alert"), paragraphs, list });
  }
  if (failure?.due) topics.push(describeFailure(failure, config.timezone));
  if (week) topics.push(describeWeek(week, config.timezone));

  const [first, ...others] = due;
  if (first) {
    const hosts = others.map(({ episode }) => episode.host).filter((host) => host !== first.episode.host);
    const where = hosts.length > 0 ? `, also on ${nameHosts(hosts)}` : "";
    const more = others.length > 0 ? ` (+${others.length} more${where})` : "";
    return seal(`${subjectOf(first)}${more}${failure?.due ? "; a run failed" : ""}`, topics, config);
  }
  if (failure?.due) {
    const news = failure.over ? "an earlier run failed" : "the run failed, so problems may go unreported";
    return seal(`${nameHosts(config.sources.map(({ host }) => host))}: ${news}`, topics, config);
  }
  const alerts = week?.episodes.length ? countOf(week.episodes.length, "alert") : "no alerts";
  return seal(`${nameHosts(week?.hosts.map(({ host }) => host) ?? [])}: weekly summary, ${alerts}`, topics, config);
}
