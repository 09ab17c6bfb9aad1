import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { gzipSync } from "node:zlib";
import { ContainerSASPermissions } from "@azure/storage-blob";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { zip } from "../sources/support.js";
import { startAzurite } from "../support/azurite.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { lines } from "../support/logs.js";
import { startSeaweedFs } from "../support/seaweedfs.js";

const COUNT = "SELECT count(*) AS requests, count(DISTINCT path) AS paths FROM requests";

/** Passes connections on to a server, notes the requests, and cuts each after so many bytes of answers. */
async function startRelay(endpoint: string, cutAfter = Number.POSITIVE_INFINITY) {
  const seen = { requests: "", cuts: 0 };
  const relay = createServer((client) => {
    const server = connect(Number(new URL(endpoint).port), "127.0.0.1");
    let left = cutAfter;
    client.on("data", (data) => {
      seen.requests += data;
    });
    server.on("data", (data) => {
      client.write(data.subarray(0, Math.min(left, data.length)));
      left -= data.length;
      if (left > 0) return;
      seen.cuts++;
      server.destroy();
    });
    client
      .on("error", () => {})
      .on("close", () => server.destroy())
      .pipe(server);
    server.on("error", () => {}).on("close", () => client.end());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return { seen, endpoint: `http://127.0.0.1:${(relay.address() as AddressInfo).port}` };
}

describe("SeaweedFS", () => {
  let s3: Awaited<ReturnType<typeof startSeaweedFs>>;
  beforeAll(async () => {
    s3 = await startSeaweedFs();
  });
  afterAll(() => s3?.stop());

  test("over 1,000 objects are read, and then only those that are late or have grown", async () => {
    await s3.putAll(
      Array.from({ length: 1100 }, (_, index) => [`cdn/E1 +é.${index}.gz`, gzipSync(lines(1, "p", index))]),
    );
    const { seen, endpoint } = await startRelay(s3.endpoint);
    const options = { cwd: scratch(), env: { ...s3.env, AWS_ENDPOINT_URL: endpoint } };
    const run = () => cliJson(["ingest", "s3://logs/cdn"], options);
    const downloads = () => seen.requests.match(/GET \/logs\/cdn/g).length;

    expect(await run()).toMatchObject({ files: 1100, added: 1100 });
    expect(await run()).toMatchObject({ files: 1100, added: 0 });
    expect(downloads()).toBe(1100);
    await s3.put("cdn/A-late.gz", gzipSync(lines(1, "late")));
    await s3.put("cdn/E1 +é.1099.gz", gzipSync(lines(3, "p", 1099)));
    expect(await run()).toMatchObject({ added: 3 });
    expect(downloads()).toBe(1102);
    expect(await cliJson(["sql", COUNT], options)).toEqual([{ requests: 1103, paths: 1103 }]);
  });

  test("connections that are cut again and again lose and double nothing", async () => {
    await s3.put("cut/a.log", lines(60_000, "a"));
    await s3.put("cut/b.gz", gzipSync(lines(15_000, "b"), { level: 0 }));
    await s3.put("cut/c.zip", await zip({ c: lines(60_000, "c") }, { level: 0 }));
    const { seen, endpoint } = await startRelay(s3.endpoint, 700_001);
    const options = { cwd: scratch(), env: { ...s3.env, AWS_ENDPOINT_URL: endpoint } };
    expect(await cliJson(["ingest", "s3://logs/cut/"], options)).toMatchObject({ failed: 0, rejected: 0 });
    expect(seen.cuts).toBeGreaterThan(20);
    expect(await cliJson(["sql", COUNT], options)).toEqual([{ requests: 135_000, paths: 135_000 }]);
  });

  test("a wrong key or bucket is named, and the key is not", async () => {
    const cwd = scratch();
    const refused = await cli(["ingest", "s3://logs/"], { cwd, env: { ...s3.env, AWS_SECRET_ACCESS_KEY: "mistyped" } });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("access was refused") });
    expect(refused.stderr + refused.stdout).not.toContain("mistyped");
    expect((await cli(["ingest", "s3://other/"], { cwd, env: s3.env })).stderr).toContain("does not exist");
  });
});

describe("Azurite", () => {
  let azure: Awaited<ReturnType<typeof startAzurite>>;
  beforeAll(async () => {
    azure = await startAzurite();
  });
  afterAll(() => azure?.stop());

  test("an append blob that grows, a blob marked as gzip and a large zip file are each read once", async () => {
    const hour = azure.container.getAppendBlobClient("web/y=2026/m=11/d=02/h=10/m=00/PT1H.json");
    const append = (text: string) => hour.appendBlock(text, text.length);
    await hour.create();
    await append(lines(2));
    const blobHTTPHeaders = { blobContentEncoding: "gzip" };
    await azure.container.getBlockBlobClient("web/a é.gz").uploadData(gzipSync(lines(1, "a")), { blobHTTPHeaders });
    const archive = await zip({ ".filler": Buffer.alloc(9e6), b: lines(1, "b") }, { level: 0 });
    await azure.container.getBlockBlobClient("web/b.zip").uploadData(archive);

    const options = { cwd: scratch(), env: azure.env };
    expect(await cliJson(["ingest", "az://logs/web"], options)).toMatchObject({ added: 4 });
    await append(lines(3, "p", 2));
    expect(await cliJson(["ingest", "az://logs/web"], options)).toMatchObject({ added: 3, unchanged: 2 });
    expect(await cliJson(["sql", COUNT], options)).toEqual([{ requests: 7, paths: 7 }]);
  });

  test("a shared access signature works, and one that does not is kept out of the message", async () => {
    await azure.container.getBlockBlobClient("sas/a.log").uploadData(Buffer.from(lines(1)));
    async function run(rights: string) {
      const permissions = ContainerSASPermissions.parse(rights);
      const url = new URL(await azure.container.generateSasUrl({ permissions, expiresOn: new Date(Date.now() + 1e6) }));
      const connection = `BlobEndpoint=${url.origin}/test;SharedAccessSignature=${url.search.slice(1)}`;
      return cli(["ingest", "az://logs/sas/"], {
        cwd: scratch(),
        env: { AZURE_STORAGE_CONNECTION_STRING: connection },
      });
    }
    expect((await run("rl")).code).toBe(0);
    const { code, stderr } = await run("l");
    expect([code, stderr]).toEqual([1, expect.stringContaining("access was refused")]);
    expect(stderr).not.toContain("sig=");
  });
});
