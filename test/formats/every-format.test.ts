// The faults that one format's logs have shown, tried on the samples of every format.
import { describe, expect, test } from "vitest";
import { createParser, detectLayout } from "../../src/formats/detect.js";
import { isRequest } from "../../src/formats/entry.js";
import { FORMATS } from "../../src/formats/list.js";
import { joinPartialLines } from "../../src/formats/partial-lines.js";
import { readLines } from "./support.js";

const NANOS = "2026-01-01T00:00:00.000000000Z";
const docker = (log) => JSON.stringify({ log, stream: "stdout", time: NANOS }).replaceAll("&", "\\u0026");

const WRAPPERS = {
  syslog: (line) => `<190>Nov  2 10:00:00 web1 app[7]: ${line}`,
  "RFC 5424": (line) => `<190>1 2026-01-01T00:00:00Z web1 app - - - ${line}`,
  "Fastly's classic prefix": (line) => `<134>2026-01-01T00:00:00Z cache-iad1 Our logs[7]: ${line}`,
  Docker: (line) => docker(`${line}\n`),
  CRI: (line) => `${NANOS} stdout F ${line}`,
  "compose, coloured and with times": (line) => `\x1b[36mweb-1  | \x1b[0m${NANOS} ${line}`,
  "compose inside Docker": (line) => docker(`web-1  | ${line}\n`),
  "a shipper's record, twice": (line) => JSON.stringify({ host: "web1", event: { message: docker(line) } }),
  CloudWatch: (line) => `2026-01-01T00:00:00.000Z ${line}`,
  grep: (line) => `logs/access.log.1:${line}`,
  "NULs from a truncation": (line) => `\0\0\0${line}`,
};

const samples = FORMATS.flatMap(({ name, samples }) =>
  samples.flatMap(({ lines, gives }, index) => (gives.length > 0 ? [{ name: `${name} ${index}`, lines }] : [])),
);

describe.each(samples)("$name", ({ lines }) => {
  const { layout, entries, parsed } = readLines(lines);

  test("reads the same inside each wrapper", () => {
    for (const [name, wrap] of Object.entries(WRAPPERS)) {
      expect(readLines(lines.map(wrap)), name).toMatchObject({ entries, rejected: [] });
    }
  });

  test("reads the same among titles, blank lines, stray spaces and a server's messages", () => {
    const padded = lines.flatMap((line) => [`${line} `, "", "2026/11/02 10:00:00 [warn] 7#7: low on memory"]);
    expect(readLines(["Access log for November", ...padded]).entries).toEqual(entries);
  });

  test("passes over a comment, however many words it has", () => {
    expect(readLines([...lines, `#${" word".repeat(40)}`]).parsed.at(-1)).toBeNull();
  });

  test("never takes a line that is cut short for a request with another URL or status", () => {
    for (const [index, line] of lines.entries()) {
      const whole = parsed[index];
      if (!isRequest(whole)) continue;
      const cuts = Array.from(line, (_, length) => line.slice(0, length));
      const parse = createParser(layout, {});
      lines.slice(0, index).forEach(parse);
      for (const [length, cut] of cuts.map(parse).entries()) {
        if (!isRequest(cut) || cut.path === null) continue;
        expect(cut, cuts[length]).toMatchObject({ time: whole.time, path: whole.path, status: whole.status });
      }
    }
  });
});

test.each(["66.249.66.1 - -", "66.249.66.1 66.249.66.1 - - a"])(
  "%s in an unquoted header is not the peer",
  (header) => {
    const line = '192.0.2.1 - - [02/Nov/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Bot"';
    const { parsed } = readLines([`- ${line}`, `${header} ${line}`]);
    expect(parsed).toMatchObject([{ peer: "192.0.2.1" }, "it does not start with a client address"]);
  },
);

test.each([
  ["CRI", [`${NANOS} stdout P ab`, `${NANOS} stderr F !`, `${NANOS} stdout F c`], `${NANOS} stdout F abc`],
  ["Docker", [docker("a\\n"), docker("b"), docker("c\n")], docker("a\\nbc\n")],
])("the pieces of a long %s line are joined", async (_, lines, whole) => {
  let text = "";
  const bytes = Array.from(`${lines.join("\n")}\n`, (byte) => Buffer.from(byte));
  for await (const chunk of joinPartialLines(bytes)) text += chunk;
  expect(text.trimEnd().split("\n").at(-1)).toBe(whole);
});

test.each([
  "Enable AccessLog for ELB: web at 2026-11-02T10:00:00.000Z",
  '{"content":"tests"}',
  "eyJhbGciOiJIUzI1NiJ9.e30.c2lnbmF0dXJl",
  "9f3c1a7be2d04c55a1f0",
])("a vendor's test file holds nothing to read: %s", (line) => {
  expect(detectLayout([line], {})).toBeNull();
});
