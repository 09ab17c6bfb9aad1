import fc from "fast-check";
import { expect, test } from "vitest";
import { identifyCrawler } from "../../src/crawlers/catalogue.js";
import { builtInRanges } from "../../src/crawlers/ranges.js";
import { createParser, detectLayout } from "../../src/formats/detect.js";
import type { Layout } from "../../src/formats/entry.js";
import type { PieceToScan } from "../../src/ingest/piece.js";
import { Scanner } from "../../src/ingest/scan/scanner.js";
import { splitStream } from "../../src/ingest/split-stream.js";
import { line } from "../support/logs.js";
import { AGENTS } from "../support/site.js";

const scanner = new Scanner(builtInRanges());

/** Parses every line, in order, and keeps the crawlers'. */
function readPlainly(text: string, layout: Layout) {
  const parse = createParser(layout, {});
  let offset = 0;
  return text.split("\n").flatMap((raw) => {
    const bare = raw.replace(/^\0+/, "");
    const start = offset + raw.length - bare.length;
    offset += raw.length + 1;
    const entry = parse(bare.replace(/\r$/, ""));
    const isKept = typeof entry === "object" && entry?.path && entry.userAgent && identifyCrawler(entry.userAgent, {});
    return isKept ? [[start, entry.time, entry.path]] : [];
  });
}

async function readFast(text: string, layout: Layout, chunkSizes: number[]) {
  async function* chunks() {
    const bytes = Buffer.from(text, "latin1");
    for (let at = 0, index = 0; at < bytes.length; index++) {
      const size = chunkSizes[index % chunkSizes.length];
      yield bytes.subarray(at, at + size);
      at += size;
    }
  }
  const pieces: PieceToScan[] = [];
  for await (const piece of splitStream(chunks(), layout.headerPrefix)) {
    pieces.push({
      ...piece,
      readId: 1,
      settings: JSON.stringify({ options: {}, layout }),
      listUnkept: false,
      countFrom: 0,
    });
  }
  return scanner
    .scan(pieces)
    .batch.blocks.flatMap(({ rows, columns: { line_offset, time, path } }) =>
      Array.from({ length: rows }, (_, row) => [
        line_offset[row],
        time[row],
        Buffer.from(path.bytes.subarray(path.marks[row], path.marks[row + 1])).toString(),
      ]),
    );
}

const agent = fc.constantFrom(
  ...Object.values(AGENTS),
  AGENTS.desktop.toLowerCase(),
  "GOOGLEBOT/2.1",
  "Mediapartners-Google",
  "googleweblight",
);
const path = fc.constantFrom("/", "/Googlebot", "/www.google.com/", "/caf\xe9", "/goog");
const junk = fc.oneof(fc.constantFrom("", "Google", "#Fields", "x #Fields: date"), fc.string({ unit: "binary-ascii" }));

const HEADERS = [
  "#Fields: date time c-ip cs-method cs-uri-stem sc-status cs(User-Agent) x-edge-location",
  "#Fields: date time c-ip cs-method x-edge-location sc-status cs(User-Agent) cs-uri-stem",
];

const FORMATS: Record<string, { first: string[]; request: (path: string, agent: string) => string; other?: string[] }> =
  {
    combined: { first: [], request: (path, agent) => line(path, { agent }).trimEnd() },
    cloudfront: {
      first: [HEADERS[0]],
      other: HEADERS,
      request: (path, agent) =>
        ["2026-11-02", "10:00:00", "66.249.66.1", "GET", path, 200, encodeURI(agent), "/edge"].join("\t"),
    },
    cloudflare: {
      first: [],
      request: (ClientRequestURI, ClientRequestUserAgent) =>
        JSON.stringify({
          ClientIP: "66.249.66.1",
          EdgeStartTimestamp: 1793613600,
          EdgeResponseStatus: 200,
          RayID: "1",
          ClientRequestURI,
          ClientRequestUserAgent,
        }),
    },
  };

test.each(Object.entries(FORMATS))(
  "%s gives the rows of a plain reading wherever the chunks end",
  async (name, { first, request, other = [""] }) => {
    const start = [...first, request("/first", AGENTS.desktop)];
    const layout = detectLayout(start, {});
    expect(layout?.format).toBe(name);
    const requests = fc.tuple(path, agent).map(([path, agent]) => request(path, agent));
    const anyLine = fc.oneof(
      { weight: 6, arbitrary: requests },
      { weight: 1, arbitrary: fc.tuple(requests, fc.nat(200)).map(([text, cut]) => text.slice(cut)) },
      { weight: 1, arbitrary: requests.map((text) => `\0\0\0${text}`) },
      { weight: 1, arbitrary: fc.constantFrom(...other) },
      { weight: 1, arbitrary: junk },
    );
    const sizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(
        fc.array(anyLine, { maxLength: 30 }),
        fc.constantFrom("\n", "\r\n"),
        fc.boolean(),
        sizes,
        async (rest, newline, ended, chunkSizes) => {
          const text = [...start, ...rest].join(newline) + (ended ? newline : "");
          expect(await readFast(text, layout, chunkSizes)).toEqual(readPlainly(text, layout));
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  },
);
