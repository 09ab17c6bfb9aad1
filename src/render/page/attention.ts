// What needs attention: the episodes and findings that open the page.
import type { Risk } from "../../alerts/episode.js";
import { countOf, formatDuration, formatTime } from "../../wording.js";
import { type Html, html } from "../html.js";
import { sketch } from "./chart.js";
import type { Issue, Page, View } from "./model.js";
import { table } from "./table.js";

interface NumberedIssue {
  number: number;
  issue: Issue;
}

/** More than this would push the charts out of sight, so the rest are folded. */
const UNFOLDED = 5;
const LEVELS: Record<Issue["level"], string> = {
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
    .filter(({ issue }) => page.views.length < 2 || view?.combined || issue.host === view?.name);
}

function facts({ episode }: Issue, timezone: string): Html | undefined {
  if (!episode) return undefined;
  const { started, ended, requests, urls, risks, timeline } = episode;
  return html`<div class="facts">${
    timeline.some((step) => step.affected > 0) &&
    html`${sketch(
      timeline.map((step) => step.requests),
      timeline.map((step) => step.affected),
    )}<p class="footnote">Requests around it, the affected in red</p>`
  }<dl>
<dt>Began</dt><dd>${formatTime(started, timezone)}</dd>
${ended !== null && html`<dt>Lasted</dt><dd>${formatDuration(Date.parse(ended) - Date.parse(started))}</dd>`}
${urls > 0 && html`<dt>Affected</dt><dd>${countOf(requests, "request")}, ${countOf(urls, "URL")}</dd>`}
${ended === null && risks.length > 0 && html`<dt>Risk</dt><dd>${risks.map((risk) => RISKS[risk]).join(", ")}</dd>`}</dl></div>`;
}

function card({ number, issue }: NumberedIssue, timezone: string, namesHost: boolean): Html {
  const { level, evidence, sql } = issue;
  const state = issue.episode?.ended === null ? `${LEVELS[level]}, still open` : LEVELS[level];
  return html`<article class="card issue ${level}" id="issue-${number}" tabindex="-1"><span class="badge">${number}</span><div class="story">
<div class="issue-head"><h3>${issue.title}</h3><span class="pill">${state}</span>${namesHost && html`<span class="quiet">${issue.host}</span>`}</div>
<p>${issue.summary}</p>${issue.consequence && html`<p><b>What Google does.</b> ${issue.consequence}</p>`}
${issue.action && html`<p><b>What to do.</b> ${issue.action}</p>`}
${(evidence.length > 0 || sql) && html`<details class="screen"><summary>Evidence</summary>${evidence.length > 0 && table({ name: `Evidence for ${issue.title}`, rows: evidence })}${sql && html`<details><summary>The query, for <code>crawlwatch sql</code></summary><pre>${sql}</pre></details>`}</details>`}
</div>${facts(issue, timezone)}</article>`;
}

function verdict(issues: Issue[], view?: View): [level: string, text: string] {
  const count = (...levels: Issue["level"][]): number => issues.filter(({ level }) => levels.includes(level)).length;
  const pressing = count("critical", "warning");
  if (pressing > 0)
    return [
      count("critical") > 0 ? "critical" : "warning",
      `${countOf(pressing, "problem needs", "problems need")} attention`,
    ];
  if (!view?.totals.requests) return ["notice", "No verified Googlebot requests to judge"];
  return ["recovered", "No open problems"];
}

export function attention(page: Page, view?: View): Html {
  const numbered = numberedIssues(page, view);
  const issues = numbered.map(({ issue }) => issue);
  const [level, headline] = verdict(issues, view);
  const recovered = issues.filter((issue) => issue.level === "recovered").length;
  const notices = issues.filter((issue) => issue.level === "notice").length;
  const rest = [
    recovered > 0 && `${countOf(recovered, "episode has", "episodes have")} recovered.`,
    notices > 0 && `${countOf(notices, "finding is", "findings are")} worth a look.`,
    page.judgedAt !== null && `As of ${formatTime(page.judgedAt, page.timezone)}.`,
  ];
  const cards = numbered.map((entry) => card(entry, page.timezone, entry.issue.host !== view?.name));
  return html`<section><div class="verdict ${level}"><h2>${headline}</h2><p class="quiet">${rest.filter(Boolean).join(" ")}</p></div>
${cards.slice(0, UNFOLDED)}${cards.length > UNFOLDED && html`<details class="more"><summary>${cards.length - UNFOLDED} more</summary>${cards.slice(UNFOLDED)}</details>`}</section>`;
}
