import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { PATIENCE } from "../../src/sources/buckets/bucket.js";
import { line, lines, load, setUp, storedPaths } from "../support/logs.js";
import { SCHEMES, SECRET, startFakeCloud } from "./fake-cloud.js";
import { list, readAll, zip } from "./support.js";

const usual = { ...PATIENCE };
PATIENCE.firstWaitMs = 1;

const pathsUpTo = (count: number) => Array.from({ length: count }, (_, index) => `/p${index}`).sort();

describe.each(SCHEMES)("%s", (scheme) => {
  async function start() {
    const [cloud, { store }] = [await startFakeCloud(scheme), await setUp()];
    return { cloud, store, run: () => load(store, cloud.url) };
  }

  test("every page is read, and later only what is new, late or has grown", async () => {
    const { cloud, store, run } = await start();
    for (let index = 1; index < 35; index++) cloud.put(`day 1/${index}+é.gz`, gzipSync(lines(1, "p", index)));
    cloud.put("growing", lines(1, "p", 35));
    expect(await run()).toMatchObject({ files: 35, added: 35, failed: 0 });
    expect(await run()).toMatchObject({ unchanged: 35 });
    expect(cloud.downloads).toHaveLength(35);

    cloud.put("a-late-one", lines(1), new Date(0));
    cloud.put("growing", lines(3, "p", 35));
    expect(await run()).toMatchObject({ added: 3, unchanged: 34 });
    expect(cloud.downloads).toHaveLength(37);
    expect(await storedPaths(store)).toEqual(pathsUpTo(38));
  });

  test("several objects are downloaded at once", async () => {
    const { cloud, run } = await start();
    for (let index = 0; index < 8; index++) cloud.put(`${index}`, lines(1, "p", index));
    // None is answered until all have been asked for.
    const held = [];
    cloud.fault = (key) =>
      key === ""
        ? undefined
        : new Promise((answer) => {
            if (held.push(answer) >= 8) for (const release of held) release();
          });
    expect(await run()).toMatchObject({ added: 8 });
    expect(cloud.downloads).toHaveLength(8);
  });

  test("connections are used again", async () => {
    const cloud = await startFakeCloud(scheme);
    for (let index = 0; index < 20; index++) cloud.put(`${index}`, "a\n");
    expect(await readAll(cloud.url)).toHaveLength(20);
    expect(cloud.connections).toBeLessThan(5);
  });

  test("throttling and dropped connections are retried", async () => {
    const { cloud, run } = await start();
    cloud.put("a", lines(5));
    const faults = { "": [503, "reset", 429], a: [429, 500, "reset", 503] };
    cloud.fault = (key) => faults[key].shift();
    expect(await run()).toMatchObject({ added: 5, failed: 0 });
  });

  test("a server that says nothing is asked again", async () => {
    const cloud = await startFakeCloud(scheme);
    cloud.put("a", "a\n");
    const faults = { "": ["silence"], a: ["silence"] };
    cloud.fault = (key) => faults[key].shift();
    PATIENCE.silenceMs = 500;
    const reads = await readAll(cloud.url).finally(() => Object.assign(PATIENCE, { silenceMs: usual.silenceMs }));
    expect(reads).toEqual([{ name: `${cloud.url}a`, text: "a\n" }]);
  });

  test("bad objects are named, do not stop the others, and are tried again by the next run", async () => {
    const { cloud, store, run } = await start();
    for (const [index, key] of ["a", "denied", "failing", "gone", "z"].entries()) cloud.put(key, lines(1, "p", index));
    cloud.put("junk", "not a log\n");
    cloud.fault = (key) => ({ denied: 403, failing: 500, gone: 404 })[key];
    const { added, failures } = await run();
    expect(added).toBe(2);
    expect(failures).toEqual(
      Object.entries({
        denied: "access was refused",
        failing: "kept failing",
        gone: "does not exist",
        junk: "not recognised",
      }).map(([key, cause]) => ({ file: cloud.url + key, error: expect.stringContaining(cause) })),
    );
    expect(JSON.stringify(failures)).not.toContain(SECRET);
    cloud.fault = () => undefined;
    await run();
    expect(await storedPaths(store)).toEqual(pathsUpTo(5));
  });

  test("a bucket that cannot be listed does not stop the next input", async () => {
    const [cloud, { store, write }] = [await startFakeCloud(scheme), await setUp()];
    cloud.fault = () => 403;
    expect(await load(store, [cloud.url, write("a.log", lines(2))])).toMatchObject({
      added: 2,
      failures: [{ file: cloud.url, error: expect.stringContaining("access was refused") }],
    });
  });

  describe.each([
    ["plain", Buffer.from(lines(3000))],
    ["gzip", gzipSync(lines(3000))],
  ])("a connection cut in mid-download, %s", (_, body) => {
    const cutAfter = Math.floor(body.length / 3) + 7;

    test.each([
      ["resumes where it was", () => ({ cutAfter })],
      ["is noticed when the answer states no length", () => ({ cutAfter, hidesLength: true })],
      ["resumes on a server without ranges", (start) => (start === 0 ? { cutAfter } : "ignore-range")],
    ])("%s", async (_, fault) => {
      const { cloud, store, run } = await start();
      cloud.put("a", body);
      let faults = 2;
      cloud.fault = (key, start) => (key !== "" && faults-- > 0 ? fault(start) : undefined);
      expect(await run()).toMatchObject({ failed: 0, rejected: 0 });
      expect(await storedPaths(store)).toEqual(pathsUpTo(3000));
    });

    test("that cannot be resumed is named, and the next run adds exactly the rest", async () => {
      const { cloud, store, run } = await start();
      cloud.put("a", body);
      cloud.fault = (key, start) => (key === "" ? undefined : start === 0 ? { cutAfter } : "reset");
      const first = await run();
      expect(first).toMatchObject({ rejected: 0, failures: [{ error: expect.stringContaining("connection failed") }] });
      expect(first.added).toBeGreaterThan(0);
      cloud.fault = () => undefined;
      expect(await run()).toMatchObject({ failed: 0, added: 3000 - first.added });
      expect(await storedPaths(store)).toEqual(pathsUpTo(3000));
    });
  });

  test("an object that is replaced during its download is not spliced", async () => {
    const { cloud, store, run } = await start();
    cloud.put("a", lines(2, "old"));
    cloud.fault = (key, start) => {
      if (start > 0) cloud.put("a", lines(2, "new"));
      return key !== "" && start === 0 ? { cutAfter: lines(1, "old").length + 20 } : undefined;
    };
    expect((await run()).failures[0].error).toContain("changed during the download");
    cloud.fault = () => undefined;
    await run();
    expect(await storedPaths(store)).toEqual(["/new0", "/new1", "/old0"]);
  });

  test("a large zip file is read by ranges", async () => {
    const cloud = await startFakeCloud(scheme);
    cloud.put("a.zip", await zip({ ".filler": Buffer.alloc(9e6), b: "b\n" }, { level: 0 }));
    expect(await readAll(cloud.url)).toEqual([{ name: `${cloud.url}a.zip/b`, text: "b\n" }]);
    expect(cloud.downloads.at(-1).start).toBeGreaterThan(8e6);
  });
});

test("when the server goes away, the remaining objects fail without being tried", async () => {
  const [cloud, { store }] = [await startFakeCloud("gs"), await setUp()];
  for (let index = 0; index < 200; index++) cloud.put(`${index}`, line("/"));
  cloud.fault = (key) => (key === "" ? undefined : "reset");
  const { failed, failures } = await load(store, cloud.url);
  expect([failed, failures.at(-1).error]).toEqual([200, expect.stringContaining("stopped answering")]);
  expect(new Set(cloud.downloads.map(({ key }) => key)).size).toBeLessThan(100);
});

test("a path is a folder, an object, the start of a name, a glob or dated", async () => {
  const cloud = await startFakeCloud("s3");
  const days = ["01", "08", "10"].map((day) => `cdn/E1.2026-11-${day}-09.x.gz`);
  for (const key of [...days, "web/a.log", "web/a.log.1", "web/b.txt", "web/_SUCCESS", "web-old/a.log"])
    cloud.put(key, "x");
  cloud.put("web/", "");
  cloud.put("web/old.txt", "x", new Date("2020-01-01"));
  const keys = async (path, options = {}) =>
    (await list(cloud.url + path, options)).map((input) => input.error ?? input.name.slice(cloud.url.length));

  expect(await keys("web")).toEqual(["web/a.log", "web/a.log.1", "web/b.txt", "web/old.txt"]);
  expect(await keys("web/a.log")).toEqual(["web/a.log"]);
  expect(await keys("cdn/E1.")).toEqual(days);
  expect(await keys("*/a.log")).toEqual(["web-old/a.log", "web/a.log"]);
  expect(await keys("cdn/E1.{yyyy}-{MM}-{dd}")).toEqual(days.slice(1));
  expect(await keys("cdn/E1.{yyyy}-{MM}-{dd}-{HH}")).toEqual(days.slice(1));
  expect(await keys("cdn/", { since: "2026-11-09" })).toEqual(days.slice(2));
  expect(await keys("web/*.txt", { since: "2021-01-01" })).toEqual(["web/b.txt"]);
  expect(await keys("nothing/")).toEqual([expect.stringContaining("no object matches")]);
});

test("credentials in a URL are refused and not repeated", async () => {
  await startFakeCloud("s3");
  expect(await list("s3://KEY:se/cret@logs/a")).toEqual([
    { name: "s3://logs/a", error: expect.stringContaining("must not hold credentials") },
  ]);
});

describe("what one cloud does", () => {
  const s3Error = (response, status, code) => response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
  const errorOf = async (store, url) => (await load(store, url)).failures[0]?.error;

  test.each([
    [400, "ExpiredToken", /credentials have expired.*renew/],
    [400, "InvalidToken", /AWS_SESSION_TOKEN/],
    [403, "RequestTimeTooSkewed", /clock/],
  ])("S3's %i %s gets its own advice", async (status, code, advice) => {
    const [cloud, { store }] = [await startFakeCloud("s3"), await setUp()];
    cloud.intercept = (_, response) => s3Error(response, status, code);
    expect(await errorOf(store, cloud.url)).toMatch(advice);
  });

  test("gzip is accepted, so that R2 sends it as stored, in a header that is not signed", async () => {
    const [cloud, { store }] = [await startFakeCloud("s3"), await setUp()];
    cloud.put("a.gz", gzipSync(lines(3)));
    const seen = [];
    cloud.intercept = (request) => void (request.url.includes("a.gz") && seen.push(request.headers));
    expect(await load(store, cloud.url)).toMatchObject({ added: 3 });
    expect(seen).toMatchObject([
      { "accept-encoding": "gzip", authorization: expect.not.stringContaining("accept-encoding") },
    ]);
  });

  test("a plain object that a proxy packs on the way is read whole", async () => {
    const [cloud, { store }] = [await startFakeCloud("s3"), await setUp()];
    cloud.put("a.log", lines(30));
    cloud.intercept = (request, response) =>
      request.url.includes("a.log") &&
      response.writeHead(200, { etag: 'W/"1"', "content-encoding": "gzip" }).end(gzipSync(lines(30)));
    expect(await load(store, cloud.url)).toMatchObject({ added: 30, failed: 0 });
    expect(await load(store, cloud.url)).toMatchObject({ unchanged: 1 });
  });

  test.each([
    ["s3", "AWS_REQUEST_PAYER", "requester"],
    ["gs", "GOOGLE_CLOUD_QUOTA_PROJECT", "ours"],
  ])("a requester-pays bucket of %s is read once %s agrees to pay", async (scheme, variable, value) => {
    const [cloud, { store }] = [await startFakeCloud(scheme), await setUp()];
    cloud.put("a", lines(3));
    const message = "Bucket is a requester pays bucket but no user project provided.";
    cloud.intercept = ({ url, headers }, response) => {
      if (headers["x-amz-request-payer"] === "requester" || url.includes("userProject=ours")) return false;
      if (scheme === "s3") return s3Error(response, 403, "AccessDenied");
      return response
        .writeHead(400, { "content-type": "application/json" })
        .end(JSON.stringify({ error: { message } }));
    };
    expect(await errorOf(store, cloud.url)).toContain(variable);
    vi.stubEnv(variable, value);
    expect(await load(store, cloud.url)).toMatchObject({ added: 3, failed: 0 });
  });
});
