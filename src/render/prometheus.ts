// Metrics in Prometheus' text format.
import { printable } from "./text.js";

export interface Sample {
  labels?: Record<string, string>;
  value: number;
}

/** A gauge. */
export interface Metric {
  name: string;
  help: string;
  samples: Sample[];
}

/** The format has three escapes. Other controls are spelt out first, since this is printed on terminals too. */
function quote(value: string): string {
  const lines = value.split("\n").map((line) => printable(line).replace(/["\\]/g, "\\$&"));
  return `"${lines.join("\\n")}"`;
}

function linesOf({ name, help, samples }: Metric): string[] {
  // One repeated series makes node_exporter drop it with an error, and two names can be spelt out alike.
  const series = new Map<string, number>();
  for (const { labels = {}, value } of samples) {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${quote(text)}`);
    const key = pairs.length > 0 ? `${name}{${pairs.join(",")}}` : name;
    series.set(key, Math.max(value, series.get(key) ?? value));
  }
  if (series.size === 0) return [];
  return [`# HELP ${name} ${help}`, `# TYPE ${name} gauge`, ...[...series].map(([key, value]) => `${key} ${value}`)];
}

/** Whatever else of crawlwatch's an `earlier` text holds is kept. */
export function renderPrometheus(metrics: Metric[], earlier = ""): string {
  const kept = earlier.split("\n").filter((line) => {
    const name = /^(?:# (?:HELP|TYPE) )?(crawlwatch_\w+)/.exec(line)?.[1];
    return name !== undefined && metrics.every((metric) => metric.name !== name);
  });
  return `${[...metrics.flatMap(linesOf), ...kept].join("\n")}\n`;
}
