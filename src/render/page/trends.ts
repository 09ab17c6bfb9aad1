// The three Crawl Stats charts, one breakdown row's trend, and what their tooltips say.

import { FAILED_LABEL } from "../../reports/report.js";
import { errorKinds, formatBytes, formatCount, formatShare } from "../../wording.js";
import { type Html, type HtmlValue, html } from "../html.js";
import { numberedCards } from "./attention.js";
import { type Axis, type Chart, flags, plot, stepLabels } from "./chart.js";
import type { Page, Slice, Totals, View } from "./model.js";
import { csvButton, table } from "./table.js";
import { clock, fullDay, weekday } from "./words.js";

interface Metric extends Omit<Chart, "values"> {
  key: keyof Totals;
  title: string;
  /** The word for one step's value. */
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
  const marks = numberedCards(page, view).flatMap(({ number, card }) => {
    const [from, to] = card.episode?.span ?? [0, -1];
    return to < 0 || from > page.steps.length
      ? []
      : [{ number, card, span: [Math.max(0, from), Math.min(page.steps.length, to)] as [number, number] }];
  });
  return {
    unit: page.unit,
    steps: page.steps,
    covered: view.series.requests.map((value) => value !== null),
    partSteps: view.partSteps,
    marks,
  };
}

/** The frame in which the pointer or the arrow keys pick a step. */
function stack(name: string, { unit }: Axis, content: HtmlValue): Html {
  return html`<div class="stack" tabindex="0" role="group" aria-label="${name} by ${unit}. The left and right arrow keys read out each ${unit}.">${content}<div class="tooltip" role="status"></div></div>`;
}

function legend(axis: Axis, hasErrors: boolean): Html {
  const keys: [boolean, string, string][] = [
    [hasErrors, "errors", ERRORS],
    [axis.marks.length > 0, "episode", "Episode, numbered as above"],
    [axis.partSteps.length > 0, "part", `Logs cover part of the ${axis.unit}`],
    [axis.covered.includes(false), "gap", "No logs"],
  ];
  return html`<ul class="legend">${keys.map(([shown, kind, text]) => shown && html`<li><i class="key-${kind}"></i>${text}</li>`)}</ul>`;
}

function notes(page: Page): Html {
  return html`${page.notes.length > 0 && html`<ul class="notes">${page.notes.map((note) => html`<li>${note}</li>`)}</ul>`}`;
}

/** The last seven whole days against the seven before, which have the same weekdays. Null if the logs lack any. */
export function weeklyChange({ series, partSteps }: View): number | null {
  const whole = series.requests.map((value, index) => (partSteps.includes(index) ? null : value));
  // The newest day is usually still under way.
  const days = (whole.at(-1) === null ? whole.slice(0, -1) : whole).slice(-14).filter((value) => value !== null);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const before = sum(days.slice(0, 7));
  return days.length < 14 || before === 0 ? null : sum(days.slice(7)) / before - 1;
}

function requestFacts(page: Page, view: View): Html {
  const { share = 0, requests = 0 } = view.breakdowns.file_type.find(({ label }) => label === FAILED_LABEL) ?? {};
  const change = page.unit === "day" ? weeklyChange(view) : null;
  const percent = Math.round((change ?? 0) * 100);
  const facts = [
    view.totals.requests > 0 && `${share === 0 ? "None" : formatShare(share)} got an error`,
    requests > 0 && errorKinds(requests, view.failures),
    change !== null &&
      `${percent === 0 ? "Level" : `${percent > 0 ? "Up" : "Down"} ${formatCount(Math.abs(percent))}%`} week on week`,
  ];
  return html`${facts.map((fact) => fact && html`<p class="footnote">${fact}</p>`)}`;
}

export function crawlCharts(page: Page, view: View): Html {
  const axis = axisOf(page, view);
  const rows = METRICS.map((metric, index) => {
    const total = view.totals[metric.key];
    const chart = { ...metric, values: view.series[metric.key], errors: index === 0 ? view.series.errors : undefined };
    const drawing =
      total === null
        ? html`<p class="unlogged">${view.totals.requests > 0 ? "The logs do not record it." : "There was no request to measure."}</p>`
        : html`<div class="drawing">${index === 0 && flags(axis)}${plot(chart, axis)}${stepLabels(axis)}</div>`;
    return html`<div class="metric ${metric.key}"><div><h3>${metric.title}</h3><p class="figure ${total === null && "quiet"}">${total === null ? "Unknown" : metric.format(total)}</p>${index === 0 && requestFacts(page, view)}</div>${drawing}</div>`;
  });
  const { requests, errors, failures, bytes, avg_response_ms } = view.series;
  const figures = page.steps.map((step, at) => ({
    [page.unit]: page.unit === "day" ? step.slice(0, 10) : `${step.slice(0, 10)} ${clock(step)}`,
    requests: requests[at] ?? null,
    errors: errors[at] ?? null,
    failures: failures[at] ?? null,
    bytes: bytes[at] ?? null,
    avg_response_ms: avg_response_ms[at] ?? null,
  }));
  const name = `Figures by ${page.unit}`;
  return html`<section><h2>Crawl requests by ${page.unit}</h2><div class="card" data-table>
${stack("Charts", axis, rows)}${legend(axis, errors.some(Boolean))}
<div class="card-foot"><details class="screen"><summary>${name}</summary>${table({ name, rows: figures, titles: { failures: "Of them failures", bytes: "Download size", avg_response_ms: "Response time (ms)" } })}</details>${csvButton(name)}</div></div>${notes(page)}</section>`;
}

export function sliceChart(page: Page, view: View, slice: Slice, isBad: boolean): Html {
  const axis = axisOf(page, view);
  const drawing = plot({ values: slice.trend, shape: "bars", format: formatCount, tall: true }, axis);
  return stack("Requests", axis, html`<div class="drawing ${isBad && "bad"}">${drawing}${stepLabels(axis)}</div>`);
}

/** One step's figures: of a breakdown's row if one is given, or else of the whole view. */
export function tooltip(page: Page, view: View, index: number, slice?: Slice): Html {
  const step = page.steps[index] ?? "";
  const axis = axisOf(page, view);
  const figure = (name: string, value: number | null | undefined, format = formatCount): Html =>
    html`<p><span>${name}</span> <b>${value === null || value === undefined ? "unknown" : format(value)}</b></p>`;
  const figures = slice
    ? figure("Requests", slice.trend[index])
    : METRICS.map(({ key, short, format }) => [
        figure(short, view.series[key][index], format),
        key === "requests" && figure("Errors", view.series.errors[index]),
        key === "requests" &&
          Boolean(view.series.errors[index]) &&
          figure("Of them failures", view.series.failures[index]),
      ]);
  const episodes = axis.marks.filter(({ span: [from, to] }) => from < index + 1 && to >= index).slice(0, 3);
  return html`<strong>${weekday(step)} ${fullDay(step)}${page.unit === "hour" && `, ${clock(step)}`}</strong>
${axis.covered[index] ? figures : html`<p>No log covers this ${page.unit}.</p>`}
${view.partSteps.includes(index) && html`<p class="quiet">Logs cover part of the ${page.unit}.</p>`}
${episodes.map(({ number, card }) => html`<p class="during ${card.level}"><span class="badge">${number}</span> ${card.headline}</p>`)}`;
}
