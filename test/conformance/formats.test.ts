import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cliJson, scratch } from "../support/cli.js";
import { SHARED } from "../support/shared.js";

/** The rows of SOURCES.md whose fourth cell is a count of requests. */
function listedLogs(folder) {
  const rows = readFileSync(`${folder}/SOURCES.md`, "utf8").matchAll(
    /^\| (\S+\/\S+)(?: †)? \|[^|]+\|[^|]+\| (\d+) \|/gm,
  );
  return [...rows].map(([, file, requests]) => ({ file, requests: Number(requests) }));
}

/** The only file with lines that are neither requests nor understood. */
const JUNK_LINES = { "nginx/advertools-combined_with_errors.log": 4 };

describe.each(["cdn", "origin"])("public/%s", (name) => {
  const folder = `${SHARED}/public/${name}`;
  const logs = listedLogs(folder);

  test("has a count for every log", () => {
    const files = readdirSync(folder, { recursive: true }).filter((file) => /\/(?!.*\.expected\.)/.test(file));
    expect(logs.map(({ file }) => file).sort()).toEqual(files.sort());
  });

  test.each(logs)("$file is recognised unaided and has $requests requests", async ({ file, requests }) => {
    const found = await cliJson(["inspect", `${folder}/${file}`], { cwd: scratch() });
    expect(found).toMatchObject({ requests, unparsed: JUNK_LINES[file] ?? 0 });
  });
});
