// What a view's charts have beyond Crawl Stats: segments and annotations.
import type { PageData } from "../../reports/page.js";
import type { Series, Trend, View } from "./model.js";

const MAX_SEGMENTS = 12;
const NO_SEGMENT = "Other URLs";

/** `requests` are the view's own, which tell the steps that no log covers. Without a `place` it is all hosts. */
export function segmentTrends(
  data: PageData,
  place: number | undefined,
  requests: Series,
): Pick<View, "segments" | "segmentCount"> {
  const zeros = (): Series => requests.map((value) => (value === null ? null : 0));
  const trends = new Map<string | null, Required<Trend> & { total: number }>();
  for (const row of data.segments.filter((each) => each.place === (place ?? each.place))) {
    const trend = trends.get(row.segment) ?? {
      name: row.segment ?? NO_SEGMENT,
      values: zeros(),
      errors: zeros(),
      total: 0,
    };
    trends.set(row.segment, trend);
    trend.values[row.position] = (trend.values[row.position] ?? 0) + row.requests;
    trend.errors[row.position] = (trend.errors[row.position] ?? 0) + row.errors;
    trend.total += row.requests;
  }
  const other = trends.get(null);
  const named = [...trends.values()].filter((trend) => trend !== other).sort((a, b) => b.total - a.total);
  const all = named.length > 0 && other ? [...named, other] : named;
  return { segments: all.slice(0, MAX_SEGMENTS).map(({ total, ...trend }) => trend), segmentCount: all.length };
}

/** Among all hosts, one host's annotation names it. */
export function annotationsFor({ annotations }: PageData, host?: string | null): View["annotations"] {
  return annotations.flatMap(({ host: owner, day, label }) => {
    if (owner === null || owner === host) return { day, label };
    return host === undefined ? { day, label: `${label} (${owner})` } : [];
  });
}
