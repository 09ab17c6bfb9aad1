import { createParser, detectLayout } from "../../src/formats/detect.js";
import { isDropped, isRequest } from "../../src/formats/entry.js";

/** Detects and parses lines as ingest does. */
export function readLines(lines, options = {}) {
  const layout = detectLayout(lines, options);
  const parsed = lines.map(createParser(layout, options));
  return {
    layout,
    parsed,
    entries: parsed.filter(isRequest),
    dropped: parsed.filter(isDropped).map((result) => result.dropped),
    rejected: parsed.filter((result) => typeof result === "string"),
  };
}
