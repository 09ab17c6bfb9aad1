import { appendFileSync, mkdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { isNamedBefore } from "../../src/sources/dates.js";
import { scratch } from "../support/cli.js";
import { LINES, list, readAll, readLog, save } from "./support.js";

function folderOf(...paths: string[]) {
  const folder = scratch();
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), path);
  }
  const names = async (spec = "", options = {}) =>
    (await list(join(folder, spec), options)).map((input) =>
      "error" in input ? input.error : relative(folder, input.name),
    );
  return { folder, names };
}

test("a folder is read in order, without litter or our own files", async () => {
  const litter = [".DS_Store", ".git/config", "Thumbs.db", "crawlwatch.yaml", "crawlwatch.duckdb", "x.db", "x.db.wal"];
  const { folder, names } = folderOf("b.log", "a/2.log", "a/1.log", ...litter);
  expect(await names("", { ownFiles: [join(folder, "x.db")] })).toEqual(["a/1.log", "a/2.log", "b.log"]);
  expect(await names(".DS_Store")).toEqual([".DS_Store"]);
});

test("links are followed once, and a broken one is named", async () => {
  const { folder, names } = folderOf("a/1.log", "elsewhere/2.log");
  symlinkSync(".", join(folder, "a/loop"));
  symlinkSync("../elsewhere", join(folder, "a/more"));
  symlinkSync("gone", join(folder, "a/z"));
  expect(await names("a")).toEqual(["a/1.log", "a/more/2.log", expect.stringContaining("no such file")]);
});

test("globs match files and folders, and a name with glob characters is a name", async () => {
  const { names } = folderOf(
    "access.log",
    "access.log.1",
    "error.log",
    "old/access.log",
    "a[1].log",
    "a1.log",
    "x (1)/y.log",
  );
  expect(await names("access.log*")).toEqual(["access.log", "access.log.1"]);
  expect(await names("**/access.log")).toEqual(["access.log", "old/access.log"]);
  expect(await names("o*")).toEqual(["old/access.log"]);
  expect(await names("a[1].log")).toEqual(["a[1].log"]);
  expect(await names("x (1)/*.log")).toEqual(["x (1)/y.log"]);
});

test("nothing to read is an error that says why", async () => {
  const { names } = folderOf();
  expect(await names()).toEqual([expect.stringContaining("holds no files")]);
  expect(await names("*.log")).toEqual([expect.stringContaining("no file matches")]);
  expect(await names("a.log")).toEqual([expect.stringContaining("no such file")]);
});

test("since passes over files last written or named before it, without an error", async () => {
  const { folder, names } = folderOf("old.log", "new.log", "u_2020-01-01.log", "u_2020-01-02.log");
  utimesSync(join(folder, "old.log"), 1e9, 1e9);
  expect(await names("", { since: "2020-01-02" })).toEqual(["new.log", "u_2020-01-02.log"]);
  expect(await names("old.log", { since: "2020-01-02" })).toEqual([]);
});

test.each([
  ["E2ABC.2026-11-01-23.9f3c.gz", true],
  ["2026/11/01/a.gz", true],
  ["y=2026/m=11/d=01/h=10/m=00/PT1H.json", true],
  ["20261101T100000Z_20261101T100030Z_ab.log.gz", true],
  ["20261026T000000Z_20261102T000000Z.log.gz", false],
  ["access.log-20261102.gz", false],
  ["202601011234_elasticloadbalancing.gz", false],
  ["9f20200101c.gz", false],
])("%s is named before 2 November: %s", (name, expected) => {
  expect(isNamedBefore(name, Date.parse("2026-11-02"))).toBe(expected);
});

test("date placeholders stand for recent days, or those from since", async () => {
  const { names } = folderOf(...["01", "06", "07", "10"].map((day) => `2026/11/${day}/a.log`));
  expect(await names("{yyyy}/{MM}/{dd}")).toEqual(["2026/11/07/a.log", "2026/11/10/a.log"]);
  expect(await names("{yyyy}/{MM}/{dd}/*.log", { since: "2026-11-02" })).toHaveLength(3);
  expect(await names("x/{yyyy}/{MM}/{dd}")).toEqual([expect.stringContaining("x/2026/11/07 or any later date")]);
});

test("a stamp changes with any write, even one that keeps the size, both ends and the modification time", async () => {
  const stamp = async (path) => (await list(path))[0].stamp;
  const joined = (middle) => Buffer.concat([LINES, middle, LINES].map((text) => gzipSync(text)));
  const packed = save(joined("a\n"));
  utimesSync(packed, 1e9, 1e9);
  const before = await stamp(packed);
  expect(await stamp(packed)).toBe(before);
  // The kernel's clock for files moves in steps of some milliseconds.
  await sleep(20);
  writeFileSync(packed, joined("b\n"));
  utimesSync(packed, 1e9, 1e9);
  expect(await stamp(packed)).not.toBe(before);

  const plain = save("a\n");
  const short = await stamp(plain);
  appendFileSync(plain, "b\n");
  expect(await stamp(plain)).not.toBe(short);
});

test("a file replaced after listing is stamped as what was read", async () => {
  const path = save(gzipSync("old\n"));
  const [input] = await list(path);
  writeFileSync(path, gzipSync("newer\n"));
  for await (const log of input.logs(() => {})) expect((await readLog(log)).text).toBe("newer\n");
  expect(input.stamp).toBe((await list(path))[0].stamp);
});

test("a plain file can be read by offset, and an empty one is an empty log", async () => {
  const [input] = await list(save(LINES));
  const sizes = [];
  for await (const log of input.logs(() => {})) sizes.push(log.file?.size);
  expect(sizes).toEqual([LINES.length]);
  expect(await readAll(save(""))).toMatchObject([{ text: "" }]);
});
