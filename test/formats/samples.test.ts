import { describe, expect, test } from "vitest";
import { FORMATS } from "../../src/formats/list.js";
import { readLines } from "./support.js";

describe.each(FORMATS.filter(({ samples }) => samples.length > 0))("$name", (format) => {
  test.each(format.samples)("sample %# is recognised among all formats and read", ({ lines, gives, drops = [] }) => {
    const { layout, entries, rejected, dropped } = readLines(lines);
    expect(layout.format).toBe(format.name);
    expect(rejected).toEqual([]);
    expect(dropped).toEqual(drops);
    expect(entries).toMatchObject(gives);
  });
});
