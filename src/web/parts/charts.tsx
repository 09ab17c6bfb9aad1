// Charts over the same steps, under one cursor. A click leads to a bar's requests, and a drag zooms.
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useId, useState } from "preact/hooks";
import { clock, dayAndMonth } from "../../render/page/words.js";
import { DAY, MINUTE } from "../../time.js";
import { go, here, type Params, periodOf, to } from "../address.js";
import { onClock, stepName } from "../format.js";
import { useSite } from "../site.js";
import { Legend, type Mark, Readout } from "./chart-notes.js";
import { type Layer, Plot, type PlotProps, topOf } from "./plot.js";

type Step = Record<"since" | "until", number> & { isPart?: boolean; isGap?: boolean };

export interface Panel extends Pick<PlotProps, "isLine" | "height" | "format"> {
  name: string;
  /** Stands beside the chart. */
  figure: ComponentChildren;
  /** `narrower` chooses the requests that a layer stands for. None means that there is nothing to draw. */
  layers: (Layer & { narrower?: Params })[];
  top?: number;
}

interface ChartsProps {
  name: string;
  steps: Step[];
  minutes: number;
  panels: Panel[];
  marks?: Mark[];
  /** What chooses all of the charts' requests, beyond the filter. */
  narrower?: Params;
  describe(index: number): [label: string, text: string][];
  /** Without it, a drag narrows this screen. */
  zoom?(period: Params): string;
}

/** A pointer that moves less is clicking. */
const DRAG_PX = 6;
const LABEL_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880];

function labelsOf(steps: Step[], minutes: number, zone: string, most: number): [number, string][] {
  const every = Math.ceil(steps.length / Math.max(1, most));
  if (minutes * MINUTE >= DAY) {
    const days = every > 4 ? Math.ceil(every / 7) * 7 : every;
    return steps.flatMap(({ since }, index) =>
      index % days === 0 ? [[index, dayAndMonth(onClock(since, zone))]] : [],
    );
  }
  const apart = (LABEL_MINUTES.find((round) => round >= every * minutes) ?? 5760) * MINUTE;
  return steps.flatMap(({ since }, index) => {
    const time = onClock(since, zone);
    if (Date.parse(time) % apart !== 0) return [];
    return [[index - 0.5, clock(time) === "00:00" ? dayAndMonth(time) : clock(time)]];
  });
}

/** Where a time lies among the steps, from 0 to their number. */
function positionOf(steps: Step[], time: number): number {
  const index = steps.findIndex(({ until }) => time < until);
  const step = steps[index];
  return step ? index + Math.max(0, (time - step.since) / (step.until - step.since)) : steps.length;
}

function gapsIn(steps: Step[]): [number, number][] {
  const starts = steps.flatMap(({ isGap }, index) => (isGap && !steps[index - 1]?.isGap ? index : []));
  const ends = steps.flatMap(({ isGap }, index) => (isGap && !steps[index + 1]?.isGap ? index + 1 : []));
  return starts.map((start, index) => [start, ends[index] ?? start]);
}

export function Charts({
  name,
  steps,
  minutes,
  panels,
  marks = [],
  narrower: all,
  describe,
  zoom = here,
}: ChartsProps) {
  const zone = useSite().head.timezone;
  const help = useId();
  const [picked, setPicked] = useState<{ at: number; anchor?: number }>();
  const [press, setPress] = useState<{ x: number; at: number; isSecond: boolean }>();
  const cursor = picked && picked.at < steps.length ? picked : undefined;
  const span = (from: number, until: number) => ({
    left: `${(100 * from) / steps.length}%`,
    width: `${(100 * (until - from)) / steps.length}%`,
  });
  const shown = marks.filter(
    ({ since, until }) => until >= (steps[0]?.since ?? 0) && since < (steps.at(-1)?.until ?? 0),
  );
  const placed = shown.map((mark) => ({
    ...mark,
    style: span(positionOf(steps, mark.since), positionOf(steps, mark.until)),
  }));
  const period = (a: number, b = a): Params =>
    periodOf(steps[Math.min(a, b)]?.since ?? 0, steps[Math.max(a, b)]?.until ?? 0, zone);
  const within = (index: number): number => Math.max(0, Math.min(steps.length - 1, index));

  function leave(href: string): void {
    setPicked(undefined);
    go(href);
  }
  function pointing(panel: Panel, top: number) {
    function place(event: TargetedPointerEvent<HTMLElement>) {
      const { left, width, bottom, height } = event.currentTarget.getBoundingClientRect();
      const at = within(Math.floor(((event.clientX - left) / width) * steps.length));
      return {
        at,
        value: ((bottom - event.clientY) / height) * top,
        isDrag: press && Math.abs(event.clientX - press.x) > DRAG_PX,
      };
    }
    return {
      onPointerDown(event: TargetedPointerEvent<HTMLElement>): void {
        const { at } = place(event);
        event.currentTarget.setPointerCapture(event.pointerId);
        // A finger cannot point without pressing, so its first tap only shows the figures.
        if (event.button === 0)
          setPress({ x: event.clientX, at, isSecond: event.pointerType !== "touch" || at === cursor?.at });
        setPicked({ at });
      },
      onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
        const { at, isDrag } = place(event);
        setPicked({ at, anchor: isDrag ? press?.at : undefined });
      },
      onPointerUp(event: TargetedPointerEvent<HTMLElement>): void {
        const { at, value, isDrag } = place(event);
        const layer =
          panel.layers.findLast(({ values, narrower }) => narrower && value <= (values[at] ?? 0)) ?? panel.layers[0];
        setPress(undefined);
        if (isDrag) leave(zoom(period(at, press?.at)));
        else if (press?.isSecond && layer?.values[at])
          leave(to("/requests", { ...panel.layers[0]?.narrower, ...layer.narrower, ...period(at) }));
      },
      onPointerCancel: () => setPress(undefined),
      onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && setPicked(undefined),
    };
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const { at = steps.length, anchor } = cursor ?? {};
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -7,
      PageDown: 7,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    if (move) setPicked({ at: within(at + move), anchor: event.shiftKey ? (anchor ?? within(at)) : undefined });
    else if (event.key === "Escape") setPicked(undefined);
    else if (event.key !== "Enter" || !cursor) return;
    else
      leave(
        anchor === undefined && !event.shiftKey ? to("/requests", { ...all, ...period(at) }) : zoom(period(at, anchor)),
      );
    event.preventDefault();
  }

  const step = cursor && steps[cursor.at];
  const last = panels.findLast(({ layers }) => layers.length > 0);
  return (
    <>
      <div
        class={cursor ? "stack picked" : "stack"}
        role="application"
        aria-label={name}
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read the charts
        tabIndex={0}
        onKeyDown={onKeyDown}
        onBlur={() => setPicked(undefined)}
      >
        {panels.map((panel, index) => {
          const top = panel.top ?? topOf(panel.layers[0]?.values ?? []);
          return (
            <div key={panel.name} class="metric">
              <div>
                <h3>{panel.name}</h3>
                {panel.figure}
              </div>
              {panel.layers.length === 0 ? (
                <p class="unlogged">The logs do not record it.</p>
              ) : (
                <div class={index === 0 && placed.length > 0 ? "chart flagged" : "chart"}>
                  <div class="area behind" style={{ height: `${panel.height - 8}px` }}>
                    {gapsIn(steps).map(([from, until]) => (
                      <i key={from} class="no-logs" style={span(from, until)} />
                    ))}
                    {placed.map(({ sign, level, style }) => (
                      <i key={sign} class={`mark ${level}`} style={style}>
                        {index === 0 && <span class="badge">{sign}</span>}
                      </i>
                    ))}
                  </div>
                  <Plot
                    {...panel}
                    top={top}
                    isPale={(at) => steps[at]?.isPart === true}
                    labels={panel === last || index === 0 ? (most) => labelsOf(steps, minutes, zone, most) : undefined}
                  />
                  {index === 0 && (
                    <div class="area" role="status">
                      {step && (
                        <Readout
                          title={stepName(step, minutes, zone)}
                          step={step}
                          figures={describe(cursor.at)}
                          place={(cursor.at + 0.5) / steps.length}
                        />
                      )}
                    </div>
                  )}
                  <div class="area over" style={{ height: `${panel.height - 8}px` }} {...pointing(panel, top)}>
                    {cursor && (
                      <i
                        class="picked-steps"
                        style={span(
                          Math.min(cursor.at, cursor.anchor ?? Infinity),
                          Math.max(cursor.at, cursor.anchor ?? 0) + 1,
                        )}
                      />
                    )}
                  </div>
                </div>
              )}
            </div>
          );
        })}
      </div>
      <Legend marks={shown} />
      <p class="footnote" id={help}>
        Drag to zoom, or click a bar for its requests. By keyboard: the arrow keys and Enter, with Shift to zoom.
        {steps.some(({ isGap }) => isGap) && " Grey has no logs."}
        {steps.some(({ isPart }) => isPart) && " A pale bar has logs for only part of its time."}
      </p>
    </>
  );
}
