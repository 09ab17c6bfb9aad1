import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { groupBy } from "../src/lists.js";
import { packageFile } from "../src/package-files.js";

/** Each may import only from those after it. */
const ORDER =
  "index cli web server app notify render reports alerts export ingest config crawlers formats sources store".split(
    " ",
  );

/** The loose files in src/ are helpers that everything may use. */
function rank(file: string): number {
  const index = ORDER.indexOf(file.split("/")[0]);
  if (index < 0 && file.includes("/")) throw new Error(`${file} is in a folder that has no place in the order`);
  return index < 0 ? ORDER.length : index;
}

function importsOf(file: string) {
  const text = readFileSync(join(packageFile("src"), file), "utf8");
  const found = text.matchAll(/(?:import|export) [^;"]*from "(\.[^"]+)"|import\("(\.[^"]+)"\)/g);
  return [...found].map(([, path, lazyPath]) => ({
    file: file.replace(/\.tsx?$/, ""),
    target: posix.join(posix.dirname(file), path ?? lazyPath).replace(/\.js$/, ""),
  }));
}

const imports = readdirSync(packageFile("src"), { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) => importsOf(file.replaceAll("\\", "/")));

test("imports point one way", () => {
  expect(imports.length).toBeGreaterThan(500);
  const upwards = imports.filter(({ file, target }) => rank(target) < rank(file));
  expect(upwards.map(({ file, target }) => `${file} -> ${target}`)).toEqual([]);
});

test("no file imports itself by way of others, even for a type", () => {
  const byFile = groupBy(imports, ({ file }) => file);
  const seen = new Set<string>();
  function cyclesFrom(file: string, way: string[]): string[] {
    if (way.includes(file)) return [[...way.slice(way.indexOf(file)), file].join(" -> ")];
    if (seen.has(file)) return [];
    seen.add(file);
    return (byFile.get(file) ?? []).flatMap(({ target }) => cyclesFrom(target, [...way, file]));
  }
  expect([...byFile.keys()].flatMap((file) => cyclesFrom(file, []))).toEqual([]);
});
