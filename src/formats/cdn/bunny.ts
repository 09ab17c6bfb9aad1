import type { Format, JsonRecord, Logged, Outline } from "../format.js";
import { membersOfRow, outlineRecord, rolesOf } from "../outline.js";
import { CUT_SHORT } from "../readers/words.js";

const NAMES = "cacheStatus status time bytes zone peer referer url edge userAgent requestId country".split(" ");
const ROLES = rolesOf({ time: "time", bytes: "size", peer: "peer", referer: "referer", url: "url", requestId: "id" });

function mapRow({ time, peer, url, status, bytes, userAgent, referer, cacheStatus, requestId }: JsonRecord): Logged {
  return { time, peer, url, status, bytes, userAgent, referer, cacheStatus, requestId };
}

function rowOf(values: string[]): JsonRecord {
  return Object.fromEntries(NAMES.map((name, at) => [name, values[at]]));
}

function readLine(line: string): Logged {
  const values = line.split("|", NAMES.length);
  return values.length < NAMES.length ? CUT_SHORT : mapRow(rowOf(values));
}

function outline(line: string): Outline {
  const values = line.split("|");
  return outlineRecord(line, membersOfRow(values, NAMES), rowOf(values), mapRow, ROLES);
}

export const bunny: Format = {
  name: "bunny",
  layer: "cdn",
  recognises: (line) => /^[A-Z_-]+\|\d+\|\d{13}\|\d+\|/.test(line),
  createReader: () => readLine,
  createOutliner: () => outline,
  advice: {},
  samples: [
    {
      lines: ["HIT|200|1793613600123|512|42|192.0.2.1|-|https://example.com/a?x|DE|A Bot|9f2c|US"],
      gives: [{ time: 1793613600123, host: "example.com", path: "/a", method: null, cacheStatus: "HIT" }],
    },
  ],
};
