import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { RULES } from "../../src/alerts/catalogue.js";
import { hostConfig } from "../../src/config/config.js";
import { loadConfig } from "../../src/config/load.js";
import { CONFIG_TEMPLATE } from "../../src/config/template.js";
import { UsageError } from "../../src/errors.js";
import { parseTypedTime } from "../../src/time.js";
import { cli, scratch } from "../support/cli.js";

function load(text: string | Buffer) {
  const file = join(scratch(), "crawlwatch.yaml");
  writeFileSync(file, text);
  return loadConfig(file, RULES);
}

describe("a valid file", () => {
  const example = `db: crawlwatch.duckdb
timezone: UTC
schedule: "15 3 * * *"
sources:
  - name: cdn
    input: s3://acme-logs/cloudfront/
  - name: web
    input: [/var/log/nginx/access.log*, logs/*.gz, ~/more]
    host: https://WWW.example.com/
    trustProxy: 198.51.100.0/24
email:
  from: crawlwatch@example.com
  to: [seo@example.com]
`;

  test.each([
    ["as written", example],
    ["as Windows saves it", `\uFEFF${example.replaceAll("\n", "\r\n")}`],
    ["as pasted from a web page", example.replaceAll(": ", ":\u00a0").replaceAll("  ", "\u00a0 ")],
  ])("is read %s, with paths taken from its folder", (_, text) => {
    const config = load(text);
    const folder = dirname(config.file);
    expect(config).toMatchObject({
      db: join(folder, "crawlwatch.duckdb"),
      schedule: "15 3 * * *",
      sources: [
        { name: "cdn", input: ["s3://acme-logs/cloudfront/"] },
        {
          input: ["/var/log/nginx/access.log*", join(folder, "logs/*.gz"), join(homedir(), "more")],
          host: "www.example.com",
          trustProxy: ["198.51.100.0/24"],
        },
      ],
      email: { from: "crawlwatch@example.com", to: ["seo@example.com"], critical: [] },
    });
  });

  test("may be empty, or have keys with nothing under them", () => {
    for (const text of ["", "# nothing\n", "sources:\nemail:\n"]) {
      const config = load(text);
      expect(config).toMatchObject({ db: join(dirname(config.file), "crawlwatch.duckdb"), sources: [] });
    }
  });

  test("takes values as people type them", () => {
    const config = load(`timezone: Europe/Berlin
offline: yes
weeklySummary: Fri
sources: { input: a.log, sampleRate: 10%, delayMinutes: 1h 30min }
email: { from: Crawl <c@example.com>, to: '"Doe, Jo" <Jo@example.com>; b@example.com' }
keyUrls: [https://www.example.com/café?a=1#top, https://www.example.com]
thresholds: { server-errors: { dailyShare: 8%, requests: 9 } }
hosts:
  Shop.example.com:
    thresholds: { server-errors: { requests: "20" } }
    maintenance:
      - { from: 2026-07-01 2:00, for: 2 hours }
      - { from: 2026-10-25, to: 2026-10-25 }
`);
    expect(config).toMatchObject({
      offline: true,
      weeklySummary: 5,
      sources: [{ name: "default", sampleRate: 0.1, delayMinutes: 90 }],
      email: { to: ["jo@example.com", "b@example.com"] },
    });
    expect(hostConfig(config, "shop.example.com")).toMatchObject({
      keyUrls: ["/caf%C3%A9?a=1", "/"],
      thresholds: { "server-errors": { dailyShare: 0.08, requests: 20 } },
      maintenance: [
        { from: Date.parse("2026-07-01T00:00Z"), to: Date.parse("2026-07-01T02:00Z") },
        { from: Date.parse("2026-10-24T22:00Z"), to: Date.parse("2026-10-25T23:00Z") },
      ],
    });
  });
});

test.each([
  ["2026-11-02 10:00", "2026-11-02T09:00Z"],
  ["2026-11-02T10:00:30.5Z", "2026-11-02T10:00:30.500Z"],
  ["2026-11-02 10:00 UTC", "2026-11-02T10:00Z"],
  ["2026-11-02 10:00-05", "2026-11-02T15:00Z"],
  ["2026-03-29 02:30", "2026-03-29T01:30Z"],
  ["2026-10-25 02:30", "2026-10-25T00:30Z"],
  ["2026-02-30", undefined],
  ["2026-11-02 25:00", undefined],
  ["02/11/2026", undefined],
])("the time %s, typed in Berlin, is %s", (text, expected) => {
  expect(parseTypedTime(text, "Europe/Berlin")).toBe(expected && Date.parse(expected));
});

describe("a mistake", () => {
  test.each([
    ["timezone: UTC\nsorces: []", 'line 2: sorces is not a known key; did you mean "sources"?'],
    [
      "sources:\n  - input: a\n    trust_proxy: b",
      'line 3: sources[0].trust_proxy is not a known key; did you mean "trustProxy"?',
    ],
    ["sources:\n  - input: a\n  - name: b", "line 3: sources[1].input is missing"],
    ["sources:\n  - input: a\n  - input: b", 'line 3: sources[1] repeats the name "default"'],
    ["sources:\n  - input: a\n    layer: edge", "line 3: sources[0].layer must be one of cdn, balancer, origin"],
    ["sources:\n  - input: a\n    delayMinutes: soon", "sources[0].delayMinutes must be a duration"],
    ["timezone: Berlin", 'line 1: timezone must be a zone such as UTC or Europe/Berlin, not "Berlin"'],
    ['schedule: "61 3 * * *"', "schedule must be a cron expression"],
    ['schedule: "0 3 32 * mon"', "schedule must be a cron expression"],
    ['schedule: "0 3 1 * 8"', "schedule must be a cron expression"],
    ['schedule: "0 3 30 2 *"', "schedule must be a cron expression"],
    ["db: a\nschedule: */5 * * * *", "line 2 is not valid YAML: a value that starts with * needs quotes"],
    ["db: a\ndb: b", "line 2 is not valid YAML"],
    ["sources:\n\t- input: a", "line 2 is not valid YAML: Tabs"],
    ["email: { from: a@example.com, to: [seo] }", "email.to[0] must be an address"],
    ["thresholds: { server-error: {} }", 'did you mean "server-errors"?'],
    [
      "hosts:\n  a.example:\n    thresholds:\n      server-errors: { dailyShar: 1 }",
      'line 4: hosts.a.example.thresholds.server-errors.dailyShar is not a known key; did you mean "dailyShare"?',
    ],
    ['hosts: { "*.example.com": {} }', "must be one host's name"],
    ["maintenance: { from: 2026-11-02 10:00, to: 2026-11-02 09:00 }", "maintenance must end after it starts"],
    ["ignorePaths: [admin]", "ignorePaths[0] must be a pattern"],
    ["recipients: { warning: a@example.com }", "email is missing"],
    ["sources: { input: a, trustProxy: [10.0.0.0/33] }", "sources.trustProxy[0] must be an address, a range"],
    ["sources: { input: a, crawlers: yahoo }", "sources.crawlers must be ai, all"],
    ["maintenance: { from: 02/11/2026 10:00, for: 1h }", "maintenance.from must be a time with the year first"],
    ["```yaml\ndb: a\n```", "line 1 is not valid YAML: remove the ``` lines"],
    ["thresholds: { server-errors: { dailyShare: 5 } }", "dailyShare is a share, so it must be at most 1"],
    ["a: &a [*a]", "crawlwatch.yaml: its aliases"],
    [
      ["a: &a [x]", ..."bcdefghij"]
        .map((key, at, keys) => (at ? `${key}: &${key} [${`*${keys[at - 1][0]}, `.repeat(9)}]` : key))
        .join("\n"),
      "crawlwatch.yaml: its aliases",
    ],
    ["- a", "the file must hold keys"],
    [Buffer.from("db: a", "utf16le"), "save it as UTF-8"],
  ])("%j is explained", (text, message) => {
    expect(() => load(text)).toThrow(UsageError);
    expect(() => load(text)).toThrow(message);
  });

  test("is listed with the others", () => {
    expect(() => load("timezone: x\ndb: []")).toThrow(/line 1: timezone.*\n.*line 2: db/);
  });

  test.each([
    "email:\n  password: hunter2",
    "webhook: https://hunter2",
    "smtp: a: hunter2",
    "sources: { input: s3://key:a/hunter2@logs/ }",
  ])("never repeats a secret: %j", (text) => {
    expect(() => load(text)).toThrow(/^(?![\s\S]*hunter2)[\s\S]*(CRAWLWATCH_|not valid YAML|holds a password)/);
  });
});

describe("init", () => {
  test("writes a valid file once", async () => {
    const cwd = scratch();
    expect((await cli(["init"], { cwd })).code).toBe(0);
    expect(load(readFileSync(join(cwd, "crawlwatch.yaml"))).schedule).toBe("15 3 * * *");
    expect(await cli(["init"], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") });
  });

  test("suggests only valid settings", () => {
    const config = load(CONFIG_TEMPLATE.replace(/^# /gm, ""));
    expect(config.sources).toHaveLength(2);
    expect(Object.keys(config.segments)).toEqual(["facet", "product"]);
  });
});
