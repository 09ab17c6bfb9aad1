// What one scanning thread spends on a crawler's line, in each format. Usage: npm run bench:formats -- [NAME…]
import { builtInRanges } from "../src/crawlers/ranges.js";
import { detectLayout } from "../src/formats/detect.js";
import { Scanner } from "../src/ingest/scan/scanner.js";
import { FORMATS, type FormatName, HEADERS } from "./support/log-lines.js";
import { logBlocks } from "./support/logs.js";
import { node, printTable } from "./support/measure.js";

const LINES = 300_000;

function microsecondsFor(format: FormatName): number {
  const blocks = [...logBlocks({ lines: LINES, googlebot: 1, days: 2 }, format)].map((block) => Buffer.from(block));
  const first = `${HEADERS[format] ?? ""}${blocks[0]}`.split("\n", 100);
  const layout = detectLayout(first, {});
  const header = first.find((line) => line.startsWith("#Fields:"));
  const piece = {
    settings: JSON.stringify({ options: {}, layout }),
    header,
    readId: 1,
    listUnkept: false,
    countFrom: 0,
  };
  const scanner = new Scanner(builtInRanges());
  const started = performance.now();
  let rows = 0;
  for (const block of blocks)
    rows += scanner.scan([{ ...piece, offset: 0, length: block.length, content: [block] }], "sparse").batch.rows;
  if (rows !== LINES) throw new Error(`${format}: ${rows} rows from ${LINES} lines`);
  return ((performance.now() - started) * 1000) / LINES;
}

const [flag, ...rest] = process.argv.slice(2);
if (flag === "--alone") console.log(microsecondsFor(rest[0] as FormatName));
else {
  // Each has a process of its own, since V8 tunes the code to the formats that it has seen.
  const timeOf = (name: string): number =>
    Number(node([...process.execArgv, process.argv[1] ?? "", "--alone", name]).stdout);
  const names = flag === undefined ? Object.keys(FORMATS) : [flag, ...rest];
  printTable(
    ["Format", "µs a line, the best of three"],
    names.map((name) => [name, Math.min(timeOf(name), timeOf(name), timeOf(name)).toFixed(1)]),
  );
}
