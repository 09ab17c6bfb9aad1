import { vi } from "vitest";
import { builtInRanges } from "../../src/crawlers/ranges.js";
import { Models } from "../../src/ingest/scan/alike/models.js";
import { Scanner } from "../../src/ingest/scan/scanner.js";

function scan(lines: string[], settings: string, header?: string) {
  const content = Buffer.from(lines.join("\n"), "latin1");
  const piece = { offset: 0, length: content.length, content: [content], readId: 1, listUnkept: true, countFrom: 0 };
  const { batch, visits, ...rest } = new Scanner(builtInRanges()).scan([{ ...piece, settings, header }]);
  // As text, which compares far faster.
  const texts = (blocks) =>
    blocks.flatMap(({ columns }) =>
      Object.entries(columns).map(([name, values]) =>
        values.marks ? `${name} ${values.marks} ${Buffer.from(values.bytes)}` : `${name} ${values}`,
      ),
    );
  return { ...rest, kinds: [batch.kinds, visits.kinds], rows: texts(batch.blocks), visits: texts(visits.blocks) };
}

/** What the lines give with models and by the parser alone, and how often a model was found. */
export function scanBothWays(lines: string[], settings: string, header?: string) {
  const find = vi.spyOn(Models.prototype, "find");
  const quick = scan(lines, settings, header);
  const spared = find.mock.results.filter(({ value }) => value !== undefined).length;
  const asked = find.mock.results.length;
  find.mockReturnValue(undefined);
  const learn = vi.spyOn(Models.prototype, "learn").mockReturnValue(false);
  const plain = scan(lines, settings, header);
  find.mockRestore();
  learn.mockRestore();
  return { quick, plain, spared, asked };
}
