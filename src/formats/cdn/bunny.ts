import type { Format, Logged } from "../format.js";
import { CUT_SHORT } from "../readers/words.js";

function readLine(line: string): Logged {
  const [cacheStatus, status, time, bytes, , peer, referer, url, , userAgent, requestId, country] = line.split("|", 12);
  return country === undefined
    ? CUT_SHORT
    : { time, peer, url, status, bytes, userAgent, referer, cacheStatus, requestId };
}

export const bunny: Format = {
  name: "bunny",
  layer: "cdn",
  recognises: (line) => /^[A-Z_-]+\|\d+\|\d{13}\|\d+\|/.test(line),
  createReader: () => readLine,
  advice: {},
  samples: [
    {
      lines: ["HIT|200|1793613600123|512|42|192.0.2.1|-|https://example.com/a?x|DE|A Bot|9f2c|US"],
      gives: [{ time: 1793613600123, host: "example.com", path: "/a", method: null, cacheStatus: "HIT" }],
    },
  ],
};
