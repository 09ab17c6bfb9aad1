import { HOUR, isoTime } from "../../src/time.js";

/** A Monday. Times in these tests are hours from it. */
export const START = Date.parse("2026-11-02T00:00Z");
export const hour = (hours: number) => START + hours * HOUR;

export function episode(from: number, to: number | null, fields = {}) {
  return {
    id: `e${from}`,
    rule: "server-errors",
    host: "www.example.com",
    severity: "warning",
    state: to === null ? "open" : "recovered",
    risks: ["throttle"],
    started: isoTime(hour(from)),
    ended: to === null ? null : isoTime(hour(to)),
    requests: 40,
    urls: 30,
    headline: "503 errors",
    summary: "40 requests got a 503. Google slows down.",
    consequence: "Google slows down.",
    action: "Bring the server back.",
    examples: ["/a", "/b"],
    timeline: [0, 1, 2].map((step) => ({ from: isoTime(hour(from + step)), requests: 20, affected: step * 10 })),
    sql: "SELECT * FROM crawl",
    ...fields,
  };
}
