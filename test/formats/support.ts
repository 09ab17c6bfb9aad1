import { createParser, detectLayout } from "../../src/formats/detect.js";

/** Detects and parses lines as ingest does. */
export function readLines(lines, options = {}) {
  const layout = detectLayout(lines, options);
  const parsed = lines.map(createParser(layout, options));
  return {
    layout,
    parsed,
    entries: parsed.filter((result) => result !== null && typeof result !== "string"),
    rejected: parsed.filter((result) => typeof result === "string"),
  };
}
