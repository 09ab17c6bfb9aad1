import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../src/sources/budget.js";
import { chunksOf } from "../../src/sources/bytes.js";
import { unpack } from "../../src/sources/unpack.js";
import { FUZZ, fixture, flipped, LINES, list, pieces, readAll, readLog, save, tar, zip } from "./support.js";

const COMPRESSED = { gzip: gzipSync(LINES), bzip2: fixture("lines.bz2"), zstd: fixture("lines.zst") };

/** Reads bytes as they would come down a pipe. */
async function readStream(data: Buffer, chunkSize = 1000) {
  const reads = [];
  for await (const log of unpack({ name: "input", chunks: chunksOf(...pieces(data, chunkSize)) }, () => {}))
    reads.push(await readLog(log));
  return reads;
}

describe.each([
  ["a file", (data: Buffer) => readAll(save(data))],
  ["a pipe", (data: Buffer) => readStream(data)],
])("from %s", (_, read) => {
  const texts = async (data) => (await read(data)).map(({ name, text, error }) => [basename(name), error ?? text]);

  describe.each(Object.entries(COMPRESSED))("%s", (kind, data) => {
    test("is known by its bytes, also when joined to another or gzipped again", async () => {
      expect(await texts(data)).toEqual([["input", LINES]]);
      expect(await texts(Buffer.concat([data, data]))).toEqual([["input", LINES + LINES]]);
      expect(await texts(gzipSync(data))).toEqual([["input", LINES]]);
    });

    test("gives what it has when cut short", async () => {
      const [{ text, error, isSound }] = await read(data.subarray(0, data.length - 500));
      expect([error, isSound]).toEqual([expect.stringContaining(`${kind} data ends early`), true]);
      expect(text.length).toBeGreaterThan(LINES.length / 2);
      expect(LINES.startsWith(text)).toBe(true);
    });

    test("never passes off wrong lines as sound after a flipped bit", async () => {
      for (let offset = 100; offset < data.length - 100; offset += Math.floor(data.length / 12)) {
        const [{ text, error, isSound }] = await read(flipped(data, offset));
        if (error === undefined) expect(text === LINES).toBe(true);
        else if (isSound) expect(LINES.startsWith(text)).toBe(true);
        else expect(error).toContain("damaged");
      }
    });
  });

  test("gzip that is damaged near its end is not taken for cut, nor the other way round", async () => {
    const data = COMPRESSED.gzip;
    for (let back = 1; back < 150; back++) {
      const [damaged] = await read(flipped(data, data.length - back));
      expect(damaged.error === undefined ? damaged.text === LINES : !damaged.isSound, `flipped at -${back}`).toBe(true);
      const [cut] = await read(data.subarray(0, -back));
      expect(cut.error, `cut at -${back}`).toContain("ends early");
    }
  });

  test("zeros after or between gzip members are passed over", async () => {
    const [a, b] = [gzipSync("a\n"), gzipSync("b\n")];
    expect(await texts(Buffer.concat([a, Buffer.alloc(5000)]))).toEqual([["input", "a\n"]]);
    expect(await texts(Buffer.concat([a, Buffer.alloc(5000), b]))).toEqual([["input", "a\nb\n"]]);
    expect(await texts(Buffer.concat([a, Buffer.alloc(1000 - a.length), b, Buffer.alloc(3)]))).toEqual([
      ["input", "a\nb\n"],
    ]);
  });

  test("archives nest, and their litter is passed over", async () => {
    const inner = gzipSync(
      tar({ "./logs/a.gz": gzipSync(LINES), "logs/._a.gz": "x", "logs/empty": "", "logs/b": "b\n" }),
    );
    const data = await zip({ "x.tgz": inner, "__MACOSX/x": "x", "y.zip": await zip({ c: "c\n" }) });
    expect(await texts(data)).toEqual([
      ["a.gz", LINES],
      ["empty", ""],
      ["b", "b\n"],
      ["c", "c\n"],
    ]);
  });

  test("one damaged member does not lose the others", async () => {
    const files = { a: "a\n", b: LINES, c: "c\n" };
    const around = (middle) => [["a", "a\n"], middle, ["c", "c\n"]];
    const isDamaged = expect.stringContaining("damaged");
    expect(await texts(flipped(await zip(files), 5000))).toEqual(around(["b", isDamaged]));
    expect(await texts(flipped(await zip(files, { level: 0 }), 5000))).toEqual(around(["b", isDamaged]));
    expect(await texts(tar({ ...files, b: flipped(COMPRESSED.gzip, 5000) }))).toEqual(around(["b", isDamaged]));
    expect(await texts(flipped(tar(files), 1030))).toEqual([
      ["a", "a\n"],
      ["c", "c\n"],
      ["input", isDamaged],
    ]);
  });

  test("a cut tar keeps what it has", async () => {
    const reads = await read(tar({ a: "a\n", b: LINES }).subarray(0, 1536 + 70));
    expect(reads).toMatchObject([{ text: "a\n" }, { text: LINES.slice(0, 70), isSound: true }]);
  });

  test("what cannot be opened says what to do", async () => {
    const error = async (data) => (await read(data))[0].error;
    expect(await error((await zip({ a: LINES })).subarray(0, 5000))).toContain("copy the file again");
    expect(await error(await zip({ a: "a" }, { password: "x" }))).toContain("password");
    expect(await error(await zip({ "xl/workbook.xml": "" }))).toContain("save the sheet as CSV");
    expect(await error(await zip({}))).toContain("holds no files");
    expect(await error(Buffer.from("fd377a585a000004", "hex"))).toContain("xz -dc");
  });

  test("nesting is limited, and the other members are kept", async () => {
    let deep = Buffer.from("deep\n");
    for (let layer = 0; layer < 20; layer++) deep = gzipSync(deep);
    expect(await texts(tar({ deep, b: "b\n" }))).toEqual([
      ["deep", expect.stringContaining("limit on nesting")],
      ["b", "b\n"],
    ]);
  });
});

test("a tar.gz with a flipped bit gives no member, since none can be trusted", async () => {
  const data = gzipSync(tar({ a: LINES.repeat(5), b: "b\n" }), { level: 0 });
  expect(await readAll(save(flipped(data, 5000)))).toMatchObject([{ text: "", isSound: false }]);
});

test("decompressed size is limited, and the other members are kept", async () => {
  const megabyte = gzipSync(Buffer.alloc(1e6, "x"));
  const tenGigabytes = gzipSync(Buffer.concat(Array(10_000).fill(megabyte)));
  const [input] = await list(save(await zip({ nested: tenGigabytes, deflated: Buffer.alloc(22e7), b: "b\n" })));
  const outcomes = [];
  for await (const log of input.logs(() => {})) {
    let size = 0;
    try {
      for await (const chunk of log.chunks) size += chunk.length;
      outcomes.push(size);
    } catch (error) {
      outcomes.push([size < 4e8, error.message]);
    }
  }
  const refused = [true, expect.stringContaining("limit on decompressed size")];
  expect(outcomes).toEqual([refused, refused, 2]);
});

test("stored bytes that are read again do not raise the limit", () => {
  const budget = new Budget(1e6);
  for (let member = 0; member < 100; member++) budget.earn(1e6);
  expect(() => budget.spend(1e9)).toThrow("limit on decompressed size");
});

test("members that the reader leaves unread do not hold up the next", async () => {
  const files = {
    a: gzipSync(LINES.repeat(40)),
    b: LINES.repeat(10),
    c: COMPRESSED.zstd,
    d: COMPRESSED.bzip2,
    e: "e\n",
  };
  for (const data of [await zip(files), tar(files), gzipSync(tar(files))]) {
    const [input] = await list(save(data));
    const reads = [];
    for await (const log of input.logs(() => {})) if (log.name.endsWith("/e")) reads.push((await readLog(log)).text);
    expect(reads).toEqual(["e\n"]);
  }
});

test("any damage to an archive ends in text or a message, never a crash or a hang", async () => {
  const files = { a: LINES.slice(0, 900), "b.gz": gzipSync("b\n") };
  const samples = [
    ...Object.values(COMPRESSED),
    await zip(files),
    await zip(files, { zip64: true }),
    tar(files),
    gzipSync(tar(files)),
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    edits,
    fc.option(fc.nat()),
    async (sample, changes, cut) => {
      const data = Buffer.from(sample.subarray(0, cut === null ? undefined : 1 + (cut % sample.length)));
      for (const [offset, byte] of changes) data[offset % data.length] = byte;
      expect((await readStream(data, 700)).length).toBeGreaterThan(0);
    },
  );
  await fc.assert(property, { ...FUZZ, endOnFailure: true });
}, 900_000);
