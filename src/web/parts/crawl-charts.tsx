// The three charts of Crawl Stats.
import { useState } from "preact/hooks";
import { ERRORS, METRIC_TITLES } from "../../render/page/words.js";
import { formatBytes, formatCount, formatShare } from "../../wording.js";
import { type Params, periodOf } from "../address.js";
import type { Answer, explore } from "../api.js";
import { formatMs, stepName, stepUnit } from "../format.js";
import { errorsOnly } from "../site.js";
import { Count, counted } from "./cells.js";
import type { Mark } from "./chart-notes.js";
import { Charts, type Panel } from "./charts.js";
import { topOf } from "./plot.js";
import { Table } from "./table.js";

export type Stats = Answer<typeof explore.overview>;
type Point = Stats["series"]["points"][number];
type Metric = keyof typeof METRIC_TITLES;

const FORMATS = { requests: formatCount, bytes: formatBytes, avg_response_ms: formatMs };

function Figures({ stats: { series, head } }: { stats: Stats }) {
  const [isOpen, setOpen] = useState(false);
  const name = `Figures by ${stepUnit(series.minutes)}`;
  const during = ({ since, until }: Point): Params => periodOf(since, until, head.timezone);
  const columns = [
    { name: "since" as const, title: "When", cell: (point: Point) => stepName(point, series.minutes, head.timezone) },
    counted<Point>("requests", during),
    counted<Point>("errors", (point) => ({ ...during(point), ...errorsOnly() })),
    counted<Point>("failures", (point) => ({ ...during(point), outcome: "failure" }), "Of them failures"),
    { name: "bytes" as const, title: "Download size", isNumeric: true },
    { name: "avg_response_ms" as const, title: "Response time (ms)", isNumeric: true },
  ];
  return (
    <details class="more" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{name}</summary>
      {isOpen && <Table name={name} rows={series.points} columns={columns} first={200} />}
    </details>
  );
}

interface CrawlChartsProps {
  name: string;
  stats: Stats;
  marks?: Mark[];
  /** Its period, where that is not the screen's. */
  period?: Params;
  /** Another period, whose charts have the same scales. */
  beside?: Stats;
  zoom?(period: Params): string;
}

export function CrawlCharts({ name, stats, marks, period = {}, beside, zoom }: CrawlChartsProps) {
  const { totals, series } = stats;
  const valuesOf = (key: keyof Omit<Point, "isPart">, { points } = series) => points.map((point) => point[key]);
  function panel(key: Metric, colour: string, height: number): Panel {
    const total = totals[key];
    return {
      ...{ name: METRIC_TITLES[key], height, format: FORMATS[key] },
      figure: (
        <p class={total === null ? "figure quiet" : "figure"}>{total === null ? "Unknown" : FORMATS[key](total)}</p>
      ),
      layers: total === null ? [] : [{ values: valuesOf(key), colour }],
      top: topOf([...valuesOf(key), ...valuesOf(key, beside?.series)]),
    };
  }
  const requests = panel("requests", "--requests", 170);
  requests.layers.push({ values: valuesOf("errors"), colour: "--errors", narrower: errorsOnly() });
  requests.figure = (
    <>
      <p class="figure">
        <Count value={totals.requests} narrower={period} />
      </p>
      <p class="footnote">
        <Count value={totals.errors} narrower={{ ...period, ...errorsOnly() }} /> got an error
        {totals.errors > 0 && ` (${formatShare(totals.errors / totals.requests)})`}
      </p>
      {totals.errors > 0 && (
        <p class="footnote">
          <Count value={totals.failures} narrower={{ ...period, outcome: "failure" }} /> of them a 5xx, 429 or timeout
        </p>
      )}
    </>
  );
  function describe(index: number): [string, string][] {
    const point = series.points[index] as Point;
    const figures = [
      ["Requests", point.requests, formatCount],
      [ERRORS, point.errors, formatCount],
      ["Download size", point.bytes, formatBytes],
      ["Response time", point.avg_response_ms, formatMs],
    ] as const;
    return figures.flatMap(([label, value, format]) => (value === null ? [] : [[label, format(value)]]));
  }
  return (
    <>
      <Charts
        {...{ name, marks, describe, zoom, minutes: series.minutes }}
        steps={series.points.map((point) => ({ ...point, isGap: point.requests === null }))}
        panels={[requests, panel("bytes", "--bytes", 64), { ...panel("avg_response_ms", "--time", 64), isLine: true }]}
      />
      <Figures stats={stats} />
    </>
  );
}
