// The three Crawl Stats charts, one breakdown row's trend, and what their tooltips say.

import { formatBytes, formatCount, formatShare } from "../../wording.js";
import { type Html, type HtmlValue, html } from "../html.js";
import { numberedIssues } from "./attention.js";
import { type Axis, type Chart, dayLabels, flags, plot } from "./chart.js";
import { FAILED_LABEL, type Page, type Slice, type Totals, type View } from "./model.js";
import { csvButton, table } from "./table.js";
import { fullDay, weekday } from "./words.js";

interface Metric extends Omit<Chart, "values"> {
  key: keyof Totals;
  title: string;
  /** The word for one day's value. */
  short: string;
}

const ERRORS = "Errors (4xx, 5xx, timeouts)";
const METRICS: Metric[] = [
  { key: "requests", title: "Total crawl requests", short: "Requests", shape: "bars", format: formatCount, tall: true },
  { key: "bytes", title: "Total download size", short: "Download size", shape: "bars", format: formatBytes },
  {
    key: "avg_response_ms",
    title: "Average response time",
    short: "Response time",
    shape: "line",
    format: (ms) => `${formatCount(ms)} ms`,
  },
];

function axisOf(page: Page, view: View): Axis {
  const marks = numberedIssues(page, view).flatMap(({ number, issue }) => {
    const [from, to] = issue.episode?.span ?? [0, -1];
    return to < 0 || from > page.days.length
      ? []
      : [{ number, issue, span: [Math.max(0, from), Math.min(page.days.length, to)] as [number, number] }];
  });
  return {
    days: page.days,
    covered: view.daily.requests.map((value) => value !== null),
    partDays: view.partDays,
    marks,
  };
}

/** The frame in which the pointer or the arrow keys pick a day. */
function stack(name: string, content: HtmlValue): Html {
  return html`<div class="stack" tabindex="0" role="group" aria-label="${name}. The left and right arrow keys read out each day.">${content}<div class="tooltip" role="status"></div></div>`;
}

function legend(axis: Axis, hasErrors: boolean): Html {
  const keys: [boolean, string, string][] = [
    [hasErrors, "errors", ERRORS],
    [axis.marks.length > 0, "episode", "Episode, numbered as above"],
    [axis.partDays.length > 0, "part", "Logs cover part of the day"],
    [axis.covered.includes(false), "gap", "No logs"],
  ];
  return html`<ul class="legend">${keys.map(([shown, kind, text]) => shown && html`<li><i class="key-${kind}"></i>${text}</li>`)}</ul>`;
}

export function notes(page: Page): Html {
  return html`<ul class="notes">${page.notes.map((note) => html`<li>${note}</li>`)}</ul>`;
}

/** The last seven whole days against the seven before, which have the same weekdays. Null if the logs lack any. */
export function weeklyChange({ daily, partDays }: View): number | null {
  const whole = daily.requests.map((value, index) => (partDays.includes(index) ? null : value));
  // The newest day is usually still under way.
  const days = (whole.at(-1) === null ? whole.slice(0, -1) : whole).slice(-14).filter((value) => value !== null);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const before = sum(days.slice(0, 7));
  return days.length < 14 || before === 0 ? null : sum(days.slice(7)) / before - 1;
}

function requestFacts(view: View): Html {
  const share = view.breakdowns.file_type.find(({ label }) => label === FAILED_LABEL)?.share ?? 0;
  const change = weeklyChange(view);
  const percent = Math.round((change ?? 0) * 100);
  const facts = [
    view.totals.requests > 0 && `${share === 0 ? "None" : formatShare(share)} got an error`,
    change !== null &&
      `${percent === 0 ? "Level" : `${percent > 0 ? "Up" : "Down"} ${formatCount(Math.abs(percent))}%`} week on week`,
  ];
  return html`${facts.map((fact) => fact && html`<p class="footnote">${fact}</p>`)}`;
}

export function crawlCharts(page: Page, view: View): Html {
  const axis = axisOf(page, view);
  const rows = METRICS.map((metric, index) => {
    const total = view.totals[metric.key];
    const chart = { ...metric, values: view.daily[metric.key], errors: index === 0 ? view.daily.errors : undefined };
    const drawing =
      total === null
        ? html`<p class="unlogged">${view.totals.requests > 0 ? "The logs do not record it." : "There was no request to measure."}</p>`
        : html`<div class="drawing">${index === 0 && flags(axis)}${plot(chart, axis)}${dayLabels(axis)}</div>`;
    return html`<div class="metric ${metric.key}"><div><h3>${metric.title}</h3><p class="figure ${total === null && "quiet"}">${total === null ? "Unknown" : metric.format(total)}</p>${index === 0 && requestFacts(view)}</div>${drawing}</div>`;
  });
  const { requests, errors, bytes, avg_response_ms } = view.daily;
  const days = page.days.map((day, at) => ({
    day,
    requests: requests[at] ?? null,
    errors: errors[at] ?? null,
    bytes: bytes[at] ?? null,
    avg_response_ms: avg_response_ms[at] ?? null,
  }));
  const name = "Daily figures";
  return html`<section><h2>Crawl requests by day</h2><div class="card" data-table>
${stack("Charts by day", rows)}${legend(axis, errors.some(Boolean))}
<div class="card-foot"><details class="screen"><summary>${name}</summary>${table({ name, rows: days, titles: { bytes: "Download size", avg_response_ms: "Response time (ms)" } })}</details>${csvButton(name)}</div></div>${notes(page)}</section>`;
}

export function sliceChart(page: Page, view: View, slice: Slice, isBad: boolean): Html {
  const axis = axisOf(page, view);
  const drawing = plot({ values: slice.trend, shape: "bars", format: formatCount, tall: true }, axis);
  return stack("Requests by day", html`<div class="drawing ${isBad && "bad"}">${drawing}${dayLabels(axis)}</div>`);
}

/** One day's figures: of a breakdown's row if one is given, or else of the whole view. */
export function tooltip(page: Page, view: View, index: number, slice?: Slice): Html {
  const day = page.days[index] ?? "";
  const axis = axisOf(page, view);
  const figure = (name: string, value: number | null | undefined, format = formatCount): Html =>
    html`<p><span>${name}</span> <b>${value === null || value === undefined ? "unknown" : format(value)}</b></p>`;
  const figures = slice
    ? figure("Requests", slice.trend[index])
    : METRICS.map(({ key, short, format }) => [
        figure(short, view.daily[key][index], format),
        key === "requests" && figure("Errors", view.daily.errors[index]),
      ]);
  const episodes = axis.marks.filter(({ span: [from, to] }) => from < index + 1 && to >= index).slice(0, 3);
  return html`<strong>${weekday(day)} ${fullDay(day)}</strong>
${axis.covered[index] ? figures : html`<p>No log covers this day.</p>`}
${view.partDays.includes(index) && html`<p class="quiet">Logs cover part of the day.</p>`}
${episodes.map(({ number, issue }) => html`<p class="during ${issue.level}"><span class="badge">${number}</span> ${issue.title}</p>`)}`;
}
