// Charts as SVG whose positions are percentages, so that they fit any width and print without a script.

import { type Html, html } from "../html.js";
import type { Card, Page, Series } from "./model.js";
import { clock, dayAndMonth, fullDay, weekday } from "./words.js";

/** An episode, under the number that its card has. */
export interface Mark {
  number: number;
  card: Card;
  span: [from: number, to: number];
}

/** An annotation, under the letter that the list below the charts gives it. `at` is where its day begins, in steps. */
export interface Pin {
  letter: string;
  day: string;
  label: string;
  at: number;
}

export interface Chart {
  values: Series;
  shape: "bars" | "line";
  format: (value: number) => string;
  tall?: boolean;
  /** The axis reaches at least this far. */
  top?: number;
  /** A part of each bar, drawn in the colour of errors. */
  errors?: Series;
}

/** What the charts in one stack share. */
export interface Axis extends Pick<Page, "unit" | "steps"> {
  /** Whether a log covers each step. */
  covered: boolean[];
  partSteps: number[];
  marks: Mark[];
  pins: Pin[];
}

const HEIGHT = 1000;
const MAX_LABELS = 8;
const MAX_BAND_LINES = 100;
const MAX_SPARK_BARS = 45;
/** Numbers on marks closer than this share of the width would cover each other. */
const MARK_SPACING = 0.03;

function percent(share: number): string {
  return `${Number((share * 100).toFixed(2))}%`;
}

function highest(values: Series): number {
  return Math.max(...values.map((value) => value ?? 0));
}

/** Round values from zero to at least `highest`, in two to `most` whole steps. */
export function ticks(highest: number, most: number): number[] {
  const top = Math.max(highest, 2);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(top / most)));
  const steps = [1, 2, 2.5, 5].map((factor) => factor * power);
  const step = steps.find((size) => Number.isInteger(size) && size * most >= top) ?? 10 * power;
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
}

function bars(values: Series, top: number, keep: (index: number) => boolean = () => true): string {
  // Gaps between hundreds of bars would only shimmer.
  const gap = values.length > 150 ? 0 : Math.max(0.12, (1 - values.length / 12) / 2);
  const bar = (value: number, index: number): string => {
    // One error among thousands of requests must still show.
    const height = Math.max(8, Math.round((value / top) * HEIGHT));
    return `M${(index + gap).toFixed(2)} ${HEIGHT}v-${height}h${(1 - 2 * gap).toFixed(2)}v${height}z`;
  };
  return values.map((value, index) => (value && keep(index) ? bar(value, index) : "")).join("");
}

/** Breaks at unknown steps. A known step between two of them is drawn as a dot: a stroke of no length. */
function line(values: Series, top: number): Html {
  const isKnown = (index: number): boolean => typeof values[index] === "number";
  let [joined, lone] = ["", ""];
  for (const [index, value] of values.entries()) {
    if (value === null) continue;
    const place = `${index + 0.5} ${HEIGHT - Math.round((value / top) * HEIGHT)}`;
    if (isKnown(index - 1)) joined += `L${place}`;
    else if (isKnown(index + 1)) joined += `M${place}`;
    else lone += `M${place}h0`;
  }
  return html`<path class="line" d="${joined}"/><path class="line dots" d="${lone}"/>`;
}

function shapes({ values, shape, errors }: Chart, top: number, partSteps: number[]): Html {
  if (shape === "line") return line(values, top);
  const parts = new Set(partSteps);
  return html`<path class="bars" d="${bars(values, top, (index) => !parts.has(index))}"/><path class="bars part" d="${bars(values, top, (index) => parts.has(index))}"/>${errors && html`<path class="errors" d="${bars(errors, top)}"/>`}`;
}

function gaps({ covered }: Axis): Html[] {
  return covered.flatMap((isCovered, start) => {
    if (isCovered || covered[start - 1] === false) return [];
    const next = covered.indexOf(true, start);
    const width = ((next < 0 ? covered.length : next) - start) / covered.length;
    const left = start / covered.length;
    return html`<rect class="gap" x="${percent(left)}" width="${percent(width)}" height="100%"/>${width > 0.15 && html`<text x="${percent(left + width / 2)}" y="50%" text-anchor="middle">no logs</text>`}`;
  });
}

/** The shading is one layer, and episodes that start together share a line, so that many hosts do not blot out a chart. */
function bands({ marks, steps }: Axis): Html {
  const shades = new Set(
    marks.map(({ span: [from, to] }) => `M${from.toFixed(2)} 0H${to.toFixed(2)}v1H${from.toFixed(2)}z`),
  );
  const starts = new Map(
    marks.toReversed().map((mark) => [Math.round((mark.span[0] / steps.length) * MAX_BAND_LINES), mark]),
  );
  const lines = [...starts.values()].map(({ card, span: [from] }) => {
    const x = percent(from / steps.length);
    return html`<line class="band ${card.level}" x1="${x}" x2="${x}" y1="-8" y2="100%"/>`;
  });
  return html`<svg viewBox="0 0 ${steps.length} 1" preserveAspectRatio="none"><path class="shade" d="${[...shades].join("")}"/></svg>${lines}`;
}

function pinLines({ pins, steps }: Axis): Html[] {
  return pins.map(({ at }) => {
    const x = percent(at / steps.length);
    return html`<line class="pin" x1="${x}" x2="${x}" y1="-8" y2="100%"/>`;
  });
}

/** The annotations' letters, for above a chart. Of two that would cover each other, the first stands for both. */
export function pinHeads({ pins, steps }: Axis): Html {
  const heads = pins
    .filter(({ at }, index) => (at - (pins[index - 1]?.at ?? -steps.length)) / steps.length >= MARK_SPACING)
    .map(
      ({ letter, label, at }) =>
        html`<text x="${percent(at / steps.length)}" y="11" text-anchor="middle"><title>${label}</title>${letter}</text>`,
    );
  return html`${heads.length > 0 && html`<svg class="pins">${heads}</svg>`}`;
}

/** The episodes' numbers, for above the first chart. Where they crowd, the most pressing keep theirs. */
export function flags({ marks, steps }: Axis): Html {
  const placed: number[] = [];
  const shown = marks.flatMap(({ number, card, span: [from] }) => {
    const at = from / steps.length;
    if (placed.some((other) => Math.abs(other - at) < MARK_SPACING)) return [];
    placed.push(at);
    return html`<a class="flag ${card.level}" href="#issue-${number}"><title>#${number}: ${card.headline}</title><circle cx="${percent(at)}" cy="10" r="${number < 100 ? 10 : 13}"/><text x="${percent(at)}" y="14" text-anchor="middle">${number}</text></a>`;
  });
  return html`${shown.length > 0 && html`<svg class="flags">${shown}</svg>`}`;
}

/** Labels fall on Mondays, or on round hours. */
export function stepLabels({ unit, steps }: Axis): Html {
  const sizes = unit === "hour" ? [3, 6, 12] : [1, 2, 7, 14, 28];
  const every = sizes.find((size) => steps.length / size <= MAX_LABELS) ?? Math.ceil(steps.length / 5);
  const first = every % 7 === 0 ? steps.findIndex((day) => weekday(day) === "Mon") : 0;
  const labels = steps.flatMap((step, index) => {
    if (index % every !== first) return [];
    // A day names its whole bar, and a time the bar's left edge.
    const at = percent((index + (unit === "day" ? 0.5 : 0)) / steps.length);
    const text = clock(step) !== "00:00" ? clock(step) : steps.length > 300 ? fullDay(step) : dayAndMonth(step);
    return html`<g><line x1="${at}" x2="${at}" y2="4"/><text x="${at}" y="18" text-anchor="middle">${text}</text></g>`;
  });
  return html`<svg class="step-labels" aria-hidden="true">${labels}</svg>`;
}

export function plot(chart: Chart, axis: Axis): Html {
  const levels = ticks(Math.max(chart.top ?? 0, highest(chart.values)), chart.tall ? 5 : 3);
  const top = levels.at(-1) ?? 1;
  const grid = levels.map((value) => {
    const y = percent(1 - value / top);
    return html`<line class="grid" x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y}" dy="4" text-anchor="end">${value === 0 ? 0 : chart.format(value).replace(".0 ", " ")}</text>`;
  });
  return html`<svg class="plot ${chart.tall && "high"}" aria-hidden="true">${bands(axis)}${gaps(axis)}${grid}<svg viewBox="0 0 ${axis.steps.length} ${HEIGHT}" preserveAspectRatio="none">${shapes(chart, top, axis.partSteps)}<rect class="cursor" width="1" height="${HEIGHT}"/></svg>${pinLines(axis)}</svg>`;
}

/** A chart without axes. */
export function sketch(values: Series, errors: Series = []): Html {
  const top = highest(values) || 1;
  return html`<svg class="sketch" aria-hidden="true" viewBox="0 0 ${values.length} ${HEIGHT}" preserveAspectRatio="none"><path class="bars" d="${bars(values, top)}"/><path class="errors" d="${bars(errors, top)}"/></svg>`;
}

/** A trend small enough for a table's row. In a long period, a bar is the mean of several steps with logs. */
export function sparkline(values: Series): Html {
  if (values.length < 3) return html``;
  const size = Math.ceil(values.length / MAX_SPARK_BARS);
  const means = Array.from({ length: Math.ceil(values.length / size) }, (_, index) => {
    const known = values.slice(index * size, (index + 1) * size).filter((value) => value !== null);
    return known.reduce((sum, value) => sum + value / known.length, 0);
  });
  return sketch(means);
}
