import { expect, test, vi } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { builtInRanges } from "../../src/crawlers/ranges.js";
import { CLOUDFLARE_KEYS, mapRecord } from "../../src/formats/cdn/cloudflare.js";
import { detectLayout } from "../../src/formats/detect.js";
import { Scanner } from "../../src/ingest/scan/scanner.js";
import { Shortcut } from "../../src/ingest/scan/shortcut/shortcut.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

const below = seeded(7);
/** Mostly the first, so that lines are often alike. */
const pick = (...choices) => choices[below(3) > 0 ? 0 : below(choices.length)];
const peer = () => pick(...Object.values(ADDRESSES), "10.0.0.1", "2001:4860:4801:10::1", "66.249.66.1:80", "x.example");
const agent = () => pick(AGENTS.desktop, ...Object.values(AGENTS));
const url = () =>
  pick(
    `/p${below(999)}`,
    "/",
    `/${below(99)}.jpg`,
    "/a.JS?b.css",
    "/a?",
    "/robots.txt",
    "/a.b/c",
    "/x.webmanifest",
    "/a b",
  );
const referer = () => pick("-", "", "(null)", `https://example.com/${below(99)}?a`, "a b c d e f", "/caf\xc3\xa9/menu");
const two = (limit) => String(below(limit)).padStart(2, "0");

const LINES = {
  combined: () =>
    `${pick("", "example.com ", "b.example:443 ", "192.0.2.1 ")}${peer()} - ${pick("-", "ann")} ` +
    `[${pick("02/Nov/2026", "03/Nov/2026", "02/Nov/2015")}:${two(25)}:${two(60)}:${two(61)} ${pick("+0000", "-0700")}] ` +
    `"${pick("GET", "HEAD")} ${url()} HTTP/1.1" ${pick(200, 408, 499, "000")} ${pick(below(9999), 0, "-")} ` +
    `"${referer()}" "${agent()}"${pick("", ' "66.249.66.2"', ' "203.0.113.1"', " rt=0.031")}`,
  cloudflare: () => {
    const start = 1793613600000 + below(99999);
    const time = pick(
      (ms) => `${ms}123456`,
      (ms) => `"${new Date(ms).toISOString()}"`,
      (ms) => Math.floor(ms / 1000),
    );
    return (
      `{"ClientIP":"${peer()}","ClientRequestHost":"${pick("example.com", "b.example")}",` +
      `"ClientRequestPath":"/${below(9)}","ClientRequestURI":"${pick(url(), "/a?b\\u0026c")}",` +
      `"ClientRequestReferer":"${referer()}","ClientRequestUserAgent":"${agent()}",` +
      `"ClientRequestSource":"${pick("eyeball", "edgeWorkerFetch")}","ClientSrcPort":${pick(below(65536), "-1", "01")},` +
      `"${pick("Colo", "Color")}":${pick(`"c ${below(99)}"`, '"a\\"b"', "null", '{"a":["}"]}')},` +
      `"EdgeStartTimestamp":${time(start)},"EdgeEndTimestamp":${time(start + below(999) - 9)},` +
      `"EdgeTimeToFirstByteMs":${below(99)},"EdgeResponseStatus":${pick(200, 408, 0)},` +
      `"EdgeResponseBytes":${pick(below(9999), 0, 1.5, '"7"')},"SecurityActions":${pick("[]", '["block"]')},` +
      `"ResponseHeaders":${pick("{}", '{"location":"/b"}')},"RayID":"${pick(`9a10c0de${below(9999)}`, "-", "")}"}`
    );
  },
};

/** Changes, adds or drops one byte of some lines. */
function damage(line: string): string {
  if (below(4) > 0) return line;
  const at = below(line.length);
  return line.slice(0, at) + ["", ...' "\\-.,:/?0a[]{}\t\x7f\xe9'][below(20)] + line.slice(at + below(2));
}

function scan(lines: string[], settings: string) {
  const content = Buffer.from(lines.join("\n"), "latin1");
  const piece = {
    offset: 0,
    length: content.length,
    content: [content],
    readId: 1,
    settings,
    listUnkept: true,
    countFrom: 0,
  };
  return new Scanner(builtInRanges()).scan([piece]);
}

test.each(Object.entries(LINES))("%s lines give the same rows with and without the shortcut", (format, line) => {
  const recall = vi.spyOn(Shortcut.prototype, "recall");
  for (let round = 0; round < 10; round++) {
    const lines = Array.from({ length: 4000 }, () => damage(line()));
    const layout = detectLayout(lines.slice(0, 50), { logFormat: format });
    const settings = JSON.stringify({ options: {}, layout });
    const quick = scan(lines, settings);
    const disabled = vi.spyOn(Shortcut, "for").mockReturnValue(undefined);
    expect(quick).toEqual(scan(lines, settings));
    disabled.mockRestore();
  }
  expect(recall.mock.results.filter(({ value }) => value !== undefined).length).toBeGreaterThan(1000);
  recall.mockRestore();
});

test("the shortcut knows every key of a Cloudflare record that is read", () => {
  const read = new Set();
  mapRecord(new Proxy({}, { get: (_, key) => void read.add(key) }));
  expect(read).toEqual(new Set(Object.values(CLOUDFLARE_KEYS).flat()));
});
