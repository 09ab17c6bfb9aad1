// The three Crawl Stats charts, one breakdown row's trend, and what their tooltips say.

import { FAILED_LABEL } from "../../reports/report.js";
import { errorKinds, formatBytes, formatCount, formatShare } from "../../wording.js";
import { type Html, type HtmlValue, html } from "../html.js";
import { numberedCards } from "./attention.js";
import { type Axis, type Chart, flags, type Pin, pinHeads, plot, stepLabels } from "./chart.js";
import type { Page, Slice, Totals, Trend, View } from "./model.js";
import { csvButton, shownOf, table } from "./table.js";
import { clock, dayAndMonth, ERRORS, fullDay, METRIC_TITLES, weekday } from "./words.js";

interface Metric extends Omit<Chart, "values"> {
  key: keyof Totals;
  title: string;
  /** The word for one step's value. */
  short: string;
}

const METRICS: Metric[] = [
  { key: "requests", title: METRIC_TITLES.requests, short: "Requests", shape: "bars", format: formatCount, tall: true },
  { key: "bytes", title: METRIC_TITLES.bytes, short: "Download size", shape: "bars", format: formatBytes },
  {
    key: "avg_response_ms",
    title: METRIC_TITLES.avg_response_ms,
    short: "Response time",
    shape: "line",
    format: (ms) => `${formatCount(ms)} ms`,
  },
];

function pinsOf({ steps }: Page, { annotations }: View): Pin[] {
  const placed = annotations.map((note) => ({ ...note, at: steps.findIndex((step) => step.startsWith(note.day)) }));
  const letterOf = (index: number): string => String.fromCharCode(65 + (index % 26)).repeat(1 + Math.floor(index / 26));
  return placed.filter(({ at }) => at >= 0).map((pin, index) => ({ ...pin, letter: letterOf(index) }));
}

function pinList({ pins }: Axis): Html {
  const items = pins.map(({ letter, day, label }) => html`<li><b>${letter}</b> ${dayAndMonth(day)}: ${label}</li>`);
  return html`${items.length > 0 && html`<ul class="annotations" aria-label="Annotations">${items}</ul>`}`;
}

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
    pins: pinsOf(page, view),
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
        : html`<div class="drawing">${index === 0 && [flags(axis), pinHeads(axis)]}${plot(chart, axis)}${stepLabels(axis)}</div>`;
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
${stack("Charts", axis, rows)}${legend(axis, errors.some(Boolean))}${pinList(axis)}
<div class="card-foot"><details class="screen"><summary>${name}</summary>${table({ name, rows: figures, titles: { failures: "Of them failures", bytes: "Download size", avg_response_ms: "Response time (ms)" } })}</details>${csvButton(name)}</div></div>${notes(page)}</section>`;
}

export function segmentCharts(page: Page, view: View): Html | false {
  const { segments, segmentCount, totals } = view;
  const axis = axisOf(page, view);
  const rows = segments.map(({ name, values, errors }, index) => {
    const requests = values.reduce<number>((sum, value) => sum + (value ?? 0), 0);
    const drawing = [
      index === 0 && pinHeads(axis),
      plot({ values, errors, shape: "bars", format: formatCount }, axis),
      index === segments.length - 1 && stepLabels(axis),
    ];
    return html`<div class="metric segment"><div><h3>${name}</h3><p class="figure">${formatCount(requests)}</p><p class="footnote">${formatShare(requests / totals.requests)} of the requests</p></div><div class="drawing">${drawing}</div></div>`;
  });
  const cut =
    segments.length < segmentCount &&
    html`<small>The busiest ${shownOf(segments.length, segmentCount, "segment")}</small>`;
  return (
    rows.length > 0 &&
    html`<section><h2>Crawl requests by segment ${cut}</h2><div class="card segments">${stack("Segments", axis, rows)}<p class="footnote">Each chart has a scale of its own. Errors are red.</p></div></section>`
  );
}

export function progressChart(page: Page, view: View, { name, values }: Trend): Html {
  const axis = { ...axisOf(page, view), marks: [] };
  const last = values.findLast((value) => value !== null) ?? 0;
  const drawing = [
    pinHeads(axis),
    plot({ values, shape: "line", format: (percent) => `${percent}%`, top: 100 }, axis),
    stepLabels(axis),
  ];
  return html`<div class="card metric"><div><h3>${name}</h3><p class="figure">${formatShare(last / 100)}</p></div><div class="drawing">${drawing}</div></div>`;
}

export function sliceChart(page: Page, view: View, slice: Slice, isBad: boolean): Html {
  const axis = axisOf(page, view);
  const drawing = plot({ values: slice.trend, shape: "bars", format: formatCount, tall: true }, axis);
  return stack("Requests", axis, html`<div class="drawing ${isBad && "bad"}">${drawing}${stepLabels(axis)}</div>`);
}

/** One step's figures: of the trends that are given, or else of the whole view. */
export function tooltip(page: Page, view: View, index: number, trends?: Trend[]): Html {
  const step = page.steps[index] ?? "";
  const axis = axisOf(page, view);
  const figure = (name: string, value: number | null | undefined, format = formatCount): Html =>
    html`<p><span>${name}</span> <b>${value === null || value === undefined ? "unknown" : format(value)}</b></p>`;
  const figures = trends
    ? trends.map(({ name, values }) => figure(name, values[index]))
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
${episodes.map(({ number, card }) => html`<p class="during ${card.level}"><span class="badge">#${number}</span> ${card.headline}</p>`)}
${axis.pins.map(({ letter, day, label }) => step.startsWith(day) && html`<p class="during"><b>${letter}</b> ${label}</p>`)}`;
}
