import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/package-files.js";

/** Each may import only from those after it. */
const ORDER =
  "index.ts cli web server app notify render reports alerts export ingest config crawlers formats sources store".split(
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
    file,
    target: posix.join(posix.dirname(file), path ?? lazyPath).replace(/\.js$/, ".ts"),
  }));
}

test("imports point one way", () => {
  const imports = readdirSync(packageFile("src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => importsOf(file.replaceAll("\\", "/")));
  expect(imports.length).toBeGreaterThan(500);
  const upwards = imports.filter(({ file, target }) => rank(target) < rank(file));
  expect(upwards.map(({ file, target }) => `${file} -> ${target}`)).toEqual([]);
});
