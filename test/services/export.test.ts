import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GetObjectCommand, ListObjectsV2Command } from "@aws-sdk/client-s3";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../../src/store/open.js";
import { cliJson, scratch } from "../support/cli.js";
import { line } from "../support/logs.js";
import { startSeaweedFs } from "../support/seaweedfs.js";

test("exports to a real S3 server, and then only what changed", async () => {
  const { bucket, client, env, stop } = await startSeaweedFs();
  onTestFinished(stop);
  const cwd = scratch();
  const crawlwatch = (...args) => cliJson(args, { cwd, env });
  const exportCrawl = async () => (await crawlwatch("export", `s3://${bucket}/seo`)).views[0];
  writeFileSync(join(cwd, "old.log"), line("/old"));
  writeFileSync(join(cwd, "new.log"), line("/new", { second: 86_400 }));

  await crawlwatch("ingest", "old.log");
  expect(await exportCrawl()).toMatchObject({ written: 1, unchanged: 0, removed: 0 });
  await crawlwatch("ingest", "new.log");
  expect(await exportCrawl()).toMatchObject({ written: 1, unchanged: 1, removed: 0 });
  await crawlwatch("forget", "old.log");
  expect(await exportCrawl()).toMatchObject({ written: 0, unchanged: 1, removed: 1 });

  const { Contents } = await client.send(new ListObjectsV2Command({ Bucket: bucket, Prefix: "seo/crawl/" }));
  expect(Contents.map(({ Key }) => Key)).toEqual(["seo/crawl/day=2026-11-03/crawlwatch.parquet"]);
  const { Body } = await client.send(new GetObjectCommand({ Bucket: bucket, Key: Contents[0].Key }));
  writeFileSync(join(cwd, "day.parquet"), await Body.transformToByteArray());
  const store = await openStore(":memory:", { access: "write" });
  onTestFinished(() => store.close());
  expect(await store.all(`SELECT url FROM '${cwd}/day.parquet'`)).toEqual([{ url: "/new" }]);
});
