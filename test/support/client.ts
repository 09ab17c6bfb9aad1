import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/package-files.js";

const OPEN = `import { DuckDBInstance } from "@duckdb/node-api";
const open = () => DuckDBInstance.create(process.argv[1], { access_mode: "READ_ONLY" });`;

function start(script: string, db: string) {
  const child = spawn(process.execPath, ["--input-type=module", "-e", OPEN + script, db], { cwd: packageFile(".") });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const close = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  onTestFinished(close);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, close, next: async () => JSON.parse((await lines.next()).value) };
}

/** A plain read-only DuckDB client in a process of its own, as a notebook is. */
export async function openClient(db: string) {
  const { child, close, next } = start(
    `const connection = await (await open()).connect();
    console.log(0);
    for await (const sql of (await import("node:readline")).createInterface({ input: process.stdin })) {
      console.log(Number((await connection.runAndReadAll(sql)).getRows()[0][0]));
    }`,
    db,
  );
  await next();
  const count = (from = "crawl") => {
    child.stdin.write(`SELECT count(*) FROM ${from}\n`);
    return next();
  };
  return { close, count };
}

/** A client that opens the file again for each short query, without a pause. */
export async function keepQuerying(db: string) {
  const { next } = start(
    `for (;;) {
      const instance = await open().catch(() => undefined);
      if (instance === undefined) continue;
      console.log(0);
      await new Promise((resolve) => setTimeout(resolve, 300));
      instance.closeSync();
    }`,
    db,
  );
  await next();
}
