// Each case is a small log with one trap that another tool fell into, and the rows that it must give.
import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { expect, test } from "vitest";
import { cliJson, scratch } from "./cli.js";
import { load, setUp } from "./logs.js";

function casesIn(folder: string) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  expect(files.length).toBeGreaterThan(0);
  return files.map((file) => {
    const { args, rejected, expect: rows } = JSON.parse(readFileSync(`${folder}/${file}`, "utf8"));
    const name = file.replace(".json", "");
    return {
      name,
      log: `${folder}/${name}.log`,
      args,
      rows,
      summary: { added: rows.length, verified: rows.length, rejected },
    };
  });
}

export function testCasesByCommand(folder: string) {
  test.each(casesIn(folder))("$name", async ({ log, args, rows, summary }) => {
    const cwd = scratch();
    expect(await cliJson(["ingest", log, ...args], { cwd })).toMatchObject(summary);
    expect(await cliJson(["sql", "FROM requests ORDER BY ts"], { cwd })).toMatchObject(rows);
  });
}

export function testCasesInProcess(folder: string) {
  const text = { type: "string" };
  const options = { "log-format": text, "log-timezone": text, "trust-proxy": { ...text, multiple: true } };
  test.each(casesIn(folder))("$name", async ({ log, args, rows, summary }) => {
    const { store } = await setUp();
    const { values } = parseArgs({ args, options });
    const given = {
      logFormat: values["log-format"],
      logTimezone: values["log-timezone"],
      trustProxy: values["trust-proxy"],
    };
    expect(await load(store, log, given)).toMatchObject(summary);
    expect(await store.all("FROM requests ORDER BY ts")).toMatchObject(rows);
  });
}
