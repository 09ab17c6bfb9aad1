// The JSON Schemas in schemas/, as a validator that knows nothing of zod reads them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchemaFiles } from "../scripts/json-schemas/files.js";
import { CONFIG_TEMPLATE } from "../src/config/template.js";
import { packageFile } from "../src/package-files.js";
import { cliJson, scratch } from "./support/cli.js";

const read = (name: string) => readFileSync(packageFile(`schemas/${name}`), "utf8");

function violations(name: string, value: unknown) {
  const validate = new Ajv2020({ allErrors: true, allowUnionTypes: true }).compile(
    JSON.parse(read(`${name}.schema.json`)),
  );
  return validate(value) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
}

test("the committed schemas are what `npm run schemas` writes", () => {
  const names = readdirSync(packageFile("schemas")).filter((name) => name.endsWith(".json"));
  expect(Object.fromEntries(names.map((name) => [name, read(name)]))).toEqual(Object.fromEntries(jsonSchemaFiles()));
});

test("the configuration's schema takes the documented examples and refuses an unknown key", () => {
  const [, documented] = /```yaml\n(.*?)```/s.exec(readFileSync(packageFile("docs/configuration.md"), "utf8"));
  for (const text of [documented, CONFIG_TEMPLATE, CONFIG_TEMPLATE.replace(/^# /gm, "")]) {
    expect(violations("config", parse(text))).toEqual([]);
  }
  expect(violations("config", { sorces: [] })).toEqual([" must NOT have additional properties"]);
});

test("what each command prints about the sample logs fits its schema", async () => {
  const cwd = scratch();
  const logs = packageFile("sample-logs");
  writeFileSync(
    join(cwd, "Summary crawl stats chart.csv"),
    "Date,Total crawl requests,Total download size (Bytes),Average response time (ms)\n2026-11-02,700,19000000,150\n",
  );
  const run = await cliJson(["run", logs], { cwd });
  expect(run.alerts.alerts.length).toBeGreaterThan(0);
  expect(violations("run-output", run)).toEqual([]);
  expect(violations("run-output", { ...run, ingest: { ...run.ingest, added: "1" } })).toHaveLength(1);

  for (const args of [
    ["ingest", logs],
    ["inspect", join(logs, "nginx/access.log")],
    ["report"],
    ["report", "impostors"],
    ["alerts"],
    ["diagnose"],
    ["compare", ".", "--host", "shop.example.com"],
    ["sql", "FROM crawl LIMIT 3"],
    ["status"],
  ]) {
    expect(violations(`${args[0]}-output`, await cliJson(args, { cwd })), args.join(" ")).toEqual([]);
  }
});
