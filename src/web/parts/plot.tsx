// One chart's drawing. Its x is the step's position, so days of 23 and 25 hours need no care.
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

/** As in styles/charts.css. */
const AXIS_PX = 58;
const RIGHT_PX = 14;
const FONT = "11px Inter, system-ui, sans-serif";

export interface Layer {
  values: (number | null)[];
  /** A CSS variable. */
  colour: string;
}

export interface PlotProps {
  /** Each is drawn from zero, over those before it. */
  layers: Layer[];
  isLine?: boolean;
  height: number;
  top: number;
  format(value: number): string;
  /** Steps that the logs cover only in part. */
  isPale?(index: number): boolean;
  /** The steps that get a label, when there is room for so many. Without it the chart has no x axis. */
  labels?(most: number): [index: number, text: string][];
}

function optionsOf(props: PlotProps, box: HTMLElement): uPlot.Options {
  const { layers, isLine, height, top, format, isPale, labels } = props;
  const colour = (name: string): string =>
    getComputedStyle(box)
      .getPropertyValue(name)
      .replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  const count = layers[0]?.values.length ?? 0;
  const ticks = (plot: uPlot): [number, string][] => labels?.(Math.floor((plot.width - AXIS_PX) / 76)) ?? [];
  const axis = { font: FONT, stroke: () => colour("--quiet"), ticks: { show: false } };
  const bars = (name: string): Partial<uPlot.Series> => {
    const fills = (): string[] =>
      Array.from({ length: count }, (_, index) => colour(name) + (isPale?.(index) ? "73" : ""));
    const paths = uPlot.paths.bars?.({
      size: [0.84, 90, 1],
      disp: { fill: { unit: 3, values: fills }, stroke: { unit: 3, values: fills } },
    });
    return { paths, width: 0, fill: () => colour(name), points: { show: false } };
  };
  const line = (name: string): Partial<uPlot.Series> => ({
    stroke: () => colour(name),
    width: 2,
    points: { show: count <= 200, size: 4, fill: () => colour(name) },
  });
  return {
    width: box.clientWidth,
    height: height + (labels ? 26 : 6),
    padding: [8, RIGHT_PX, labels ? 0 : 6, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [-0.5, count - 0.5] }, y: { range: [0, top] } },
    axes: [
      {
        ...axis,
        show: labels !== undefined,
        size: 26,
        grid: { show: false },
        splits: (plot) => ticks(plot).map(([index]) => index),
        values: (plot) => ticks(plot).map(([, text]) => text),
        filter: (_, splits) => splits,
      },
      {
        ...axis,
        size: AXIS_PX,
        gap: 4,
        grid: { stroke: () => colour("--rule"), width: 1 },
        splits: () => (height > 70 && top % 2 === 0 ? [0, top / 2, top] : [0, top]),
        values: (_, splits) => splits.map((value) => (value === 0 ? "0" : format(value))),
      },
    ],
    series: [{}, ...layers.map((layer) => (isLine ? line : bars)(layer.colour))],
  };
}

export function Plot(props: PlotProps) {
  const box = useRef<HTMLDivElement>(null);
  const drawn = JSON.stringify([props.layers, props.top, props.labels?.(4)]);
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const values = props.layers.map((layer) => layer.values);
    const plot = new uPlot(optionsOf(props, element), [(values[0] ?? []).map((_, index) => index), ...values], element);
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: plot.height }));
    resizing.observe(element);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const recolour = (): void => plot.redraw(true, true);
    scheme.addEventListener("change", recolour);
    return () => {
      scheme.removeEventListener("change", recolour);
      resizing.disconnect();
      plot.destroy();
    };
  }, [drawn]);
  return <div class="canvas" ref={box} />;
}

/** The least round number that no value passes. */
export function topOf(values: (number | null)[]): number {
  const most = Math.max(1, ...values.map((value) => value ?? 0));
  const unit = 10 ** Math.floor(Math.log10(most));
  return (
    [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10]
      .map((times) => times * unit)
      .find((top) => top >= most && Number.isInteger(top)) ?? most
  );
}
