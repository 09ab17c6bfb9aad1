// What needs attention: the episodes and findings that open the page.
import type { Risk } from "../../alerts/episode.js";
import { countOf, formatTime } from "../../wording.js";
import { type Html, html } from "../html.js";
import { sketch } from "./chart.js";
import type { Issue, Level, Page, Tally, View } from "./model.js";
import { csvButton, table } from "./table.js";

interface NumberedIssue {
  number: number;
  issue: Issue;
}

/** More than this would push the charts out of sight, so the rest are folded. */
const UNFOLDED = 5;
const LEVELS: Record<Level, string> = {
  critical: "Critical",
  warning: "Warning",
  notice: "Worth a look",
  recovered: "Recovered",
};
const RISKS: Record<Risk, string> = {
  throttle: "slower crawling",
  deindex: "pages leaving the index",
  "crawl-stop": "crawling stops",
};

/** An issue keeps its number on every view, so that people can refer to it. */
export function numberedIssues(page: Page, view?: View): NumberedIssue[] {
  return page.issues
    .map((issue, index) => ({ number: index + 1, issue }))
    .filter(({ issue }) => page.hostCount < 2 || view?.combined || issue.host === view?.name);
}

function isPressing({ level }: Issue): boolean {
  return level === "critical" || level === "warning";
}

function facts({ episode }: Issue, timezone: string): Html | undefined {
  if (!episode) return undefined;
  const { started, ended, requests, urls, risks, timeline } = episode;
  const [all, affected] = [timeline.map((step) => step.requests), timeline.map((step) => step.affected)];
  const drawing =
    affected.some(Boolean) &&
    html`${sketch(all, affected)}<p class="footnote">Requests around that time, the affected in red</p>`;
  const figures =
    ended === null &&
    html`<dl><dt>Began</dt><dd>${formatTime(started, timezone)}</dd>
${urls > 0 && html`<dt>Affected</dt><dd>${countOf(requests, "request")}, ${countOf(urls, "URL")}</dd>`}
${risks.length > 0 && html`<dt>Risk</dt><dd>${risks.map((risk) => RISKS[risk]).join(", ")}</dd>`}</dl>`;
  return html`<div class="facts">${drawing}${figures}</div>`;
}

function evidenceOf({ title, host, evidence, sql }: Issue): Html | false {
  const name = `${title} on ${host}`;
  const rows = evidence.length > 0 && html`<div data-table>${table({ name, rows: evidence })}${csvButton(name)}</div>`;
  const query =
    sql !== null &&
    html`<details><summary>The query, for <code>crawlwatch sql</code></summary><pre>${sql}</pre></details>`;
  return (rows || query) && html`<details class="screen"><summary>Evidence</summary>${rows}${query}</details>`;
}

function card({ number, issue }: NumberedIssue, timezone: string, namesHost: boolean): Html {
  const { level, consequence, action } = issue;
  const state = issue.episode?.ended === null ? `${LEVELS[level]}, still open` : LEVELS[level];
  const advice = html`${consequence && html`<p><b>${issue.episode ? "What it means." : "What Google does."}</b> ${consequence}</p>`}
${action && html`<p><b>What to do.</b> ${action}</p>`}${evidenceOf(issue)}`;
  // What is over or minor must not push the charts out of sight.
  const rest = isPressing(issue) ? advice : html`<details class="more"><summary>Details</summary>${advice}</details>`;
  return html`<article class="card issue ${level}" id="issue-${number}" tabindex="-1"><span class="badge">${number}</span><div class="story">
<div class="issue-head"><h3>${issue.title}</h3><span class="pill">${state}</span>${namesHost && html`<span class="quiet">${issue.host}</span>`}</div>
<p>${issue.summary}</p>${rest}</div>${facts(issue, timezone)}</article>`;
}

function verdict({ critical, warning }: Tally, view?: View): [level: Level, text: string] {
  if (critical + warning > 0) {
    const problems = countOf(critical + warning, "problem needs", "problems need");
    return [critical > 0 ? "critical" : "warning", `${problems} attention`];
  }
  return view?.totals.requests
    ? ["recovered", "No open problems"]
    : ["notice", "No verified Googlebot requests to judge"];
}

/** Of many, one of each kind, so that a fault which all hosts share does not hide the others. */
function unfolded(issues: NumberedIssue[]): NumberedIssue[] {
  if (issues.length <= UNFOLDED) return issues;
  const isFirstOfKind = ({ issue: { title, level } }: NumberedIssue, index: number): boolean =>
    issues.findIndex(({ issue }) => issue.title === title && issue.level === level) === index;
  // What is over or minor gives way to any problem that the headline counts.
  const worth = (entry: NumberedIssue, index: number): number =>
    2 * Number(isPressing(entry.issue)) + Number(isFirstOfKind(entry, index));
  return issues
    .map((entry, index) => ({ entry, worth: worth(entry, index) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, UNFOLDED)
    .map(({ entry }) => entry)
    .sort((a, b) => a.number - b.number);
}

export function attention(page: Page, view?: View): Html {
  const issues = numberedIssues(page, view);
  const { tally } = view && page.hostCount > 1 ? view : page;
  const [level, headline] = verdict(tally, view);
  const leftOut = Object.values(tally).reduce((sum, count) => sum + count) - issues.length;
  const rest = [
    tally.recovered > 0 && `${countOf(tally.recovered, "episode has", "episodes have")} recovered.`,
    tally.notice > 0 && `${countOf(tally.notice, "finding is", "findings are")} worth a look.`,
    leftOut > 0 && `${countOf(leftOut, "is", "are")} left out for size.`,
    page.judgedAt !== null && `As of ${formatTime(page.judgedAt, page.timezone)}.`,
  ];
  const cards = (entries: NumberedIssue[]): Html[] =>
    entries.map((entry) => card(entry, page.timezone, entry.issue.host !== view?.name));
  const first = unfolded(issues);
  const folded = issues.filter((entry) => !first.includes(entry));
  return html`<section><div class="verdict ${level}"><h2>${headline}</h2><p class="quiet">${rest.filter(Boolean).join(" ")}</p></div>
${cards(first)}${folded.length > 0 && html`<details class="more"><summary>${folded.length} more</summary>${cards(folded)}</details>`}</section>`;
}
