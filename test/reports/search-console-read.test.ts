import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { describe, expect, test } from "vitest";
import { readExports } from "../../src/reports/search-console/read.js";
import { scratch } from "../support/cli.js";
import { CHART, CHART_HEADER, exportFiles, writeFolder } from "./exports.js";

const FILES = exportFiles({ days: [1200, 0], responses: { "OK (200)": 0.9, "DNS error": 0.1 } });

const EXPECTED = {
  property: "example.com",
  first_day: "2026-11-01",
  last_day: "2026-11-02",
  days: [
    { day: "2026-11-01", requests: 1200, bytes: 6_000_000, avg_response_ms: 120 },
    { day: "2026-11-02", requests: 0, bytes: 0, avg_response_ms: null },
  ],
  shares: expect.arrayContaining([
    { breakdown: "response", label: "OK (200)", share: 0.9 },
    { breakdown: "response", label: "DNS error", share: 0.1 },
    { breakdown: "file_type", label: "HTML", share: 0.75 },
    { breakdown: "file_type", label: "Image", share: 0.25 },
    { breakdown: "purpose", label: "Refresh", share: 1 },
    { breakdown: "googlebot_type", label: "Smartphone", share: 1 },
  ]),
  hosts: [{ host: "www.example.com", requests: 1200, status: "No problems" }],
};

function edited(edit: (text: string) => string) {
  return Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, edit(text)]));
}

async function zipOf(files: Record<string, string>) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, text] of Object.entries(files)) await zip.add(name, new TextReader(text));
  return zip.close();
}

test("a folder and its zip file give the same export", async () => {
  const zip = join(scratch(), "example.com-Crawl-stats-2026-11-20 (1).zip");
  writeFileSync(zip, await zipOf(FILES));
  expect(await readExports(writeFolder({ ...FILES, "notes.txt": 'a "note' }))).toEqual([EXPECTED]);
  expect(await readExports(zip)).toEqual([EXPECTED]);
});

test.each<[string, (text: string) => string]>([
  ["a BOM, CRLF and blank lines", (text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}\r\n`],
  ["a title, and spaces around cells", (text) => `Crawl stats\n\n${text.replaceAll(",", " , ")}`],
  ["quotes", (text) => text.replace(/[^,\n]+/g, '"$&"')],
  ["semicolons and decimal commas", (text) => text.replaceAll(",", ";").replace(/(\d)\.(\d)/g, "$1,$2")],
  ["thousands separators", (text) => text.replace("1200", '"1,200"').replace("6000000", "6.000.000")],
  ["percentages", (text) => text.replace("0.7500", "75.00%")],
  ["the day first", (text) => text.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3.$2.$1")],
  ["the month first", (text) => text.replace(/20(\d\d)-(\d\d)-0(\d)/g, "$2/$3/$1")],
])("saved with %s", async (_, edit) => {
  expect(await readExports(writeFolder(edited(edit)))).toEqual([EXPECTED]);
});

test("tables are known by their cells, and a label that is not recognised stays as it is", async () => {
  const [found] = await readExports(
    writeFolder({
      "a.csv": "Päivä,Pyynnöt,Koko (tavua),Aika (ms)\n2026-11-01,5,50,7",
      "b.csv": "Vastaus,Osuus\nEi löydy (404),0.5\nDNS-virhe,0.3\nSivua ei tavoitettu,0.2",
      "c.csv": "Tyyppi,Osuus\nHTML,0.5\nTuntematon (epäonnistuneet),0.5",
      "d.csv": "Zweck,Anteil\nAktualisieren,0.6\nAuffindbarkeit,0.4",
      "e.csv": "Googlebot タイプ,割合\nスマートフォン,1",
    }),
  );
  expect(found?.shares.map(({ breakdown, label }) => `${breakdown}: ${label}`)).toEqual([
    "response: Not found (404)",
    "response: DNS error",
    "response: Sivua ei tavoitettu",
    "file_type: HTML",
    "file_type: Unknown (failed requests)",
    "purpose: Refresh",
    "purpose: Discovery",
    "googlebot_type: Smartphone",
  ]);
});

test("the property comes from the name, or else the hosts, or else --host", async () => {
  const property = async (files: Record<string, string>, name: string, host?: string) =>
    (await readExports(writeFolder(files, name), host))[0]?.property;
  const twoHosts = exportFiles({ days: [3], hosts: { "www.example.co.uk": 2, "img.example.co.uk": 1 } });
  expect(await property(FILES, "https___www.example.com_-Crawl-stats-2026-11-20")).toBe("https://www.example.com/");
  expect(await property(twoHosts, "renamed")).toBe("example.co.uk");
  expect(await property({ [CHART]: FILES[CHART] }, "renamed", "example.org")).toBe("example.org");
  await expect(property({ [CHART]: FILES[CHART] }, "renamed")).rejects.toThrow(/name it with --host/);
});

test("a chart whose header has no units is known by the breakdowns beside it", async () => {
  const files = edited((text) => text.replace(CHART_HEADER, "Tarih,İstekler,Boyut,Süre"));
  expect(await readExports(writeFolder(files))).toMatchObject([{ days: EXPECTED.days }]);
});

describe("refusals", () => {
  const chart = (...rows: string[]) => ({ ...FILES, [CHART]: [CHART_HEADER, ...rows].join("\n") });

  test.each<[string, Record<string, string>, RegExp]>([
    ["a date that reads both ways", chart("01/02/2026,1,1,1"), /chart\.csv: day and month cannot be told apart/],
    ["a day that does not exist", chart("2026-02-28,1,1,1", "2026-02-30,1,1,1"), /"2026-02-30" is not a day/],
    ["a repeated day", chart("2026-02-27,1,1,1", "2026-02-27,2,1,1"), /two rows for 2026-02-27/],
    ["a count that is none", chart("2026-02-27,1,1,1", "2026-02-28,n/a,1,1"), /"n\/a" in the row of 2026-02-28/],
    ["a bad count in the first row", chart("2026-02-27,n/a,1,1", "2026-02-28,1,1,1"), /"n\/a" in the row of/],
    [
      "another report",
      { "Chart.csv": "Date,Not indexed,Indexed,Impressions\n2026-11-01,1,2,3" },
      /no Crawl Stats chart/,
    ],
    ["one row's export", { "Chart.csv": FILES[CHART], "Metadata.csv": "Property,Value\nResponse,OK" }, /single row/],
    ["a bad first ratio", { ...FILES, "Purpose table.csv": "Purpose,Ratio\nRefresh,#N/A\nDiscovery,0.1" }, /"#N\/A"/],
    ["a lost ratio", { ...FILES, "Purpose table.csv": "Purpose,Ratio\nRefresh,\nDiscovery,0.1" }, /add up to 10%/],
    ["two exports in one folder", { ...FILES, "copy.csv": FILES[CHART] }, /several charts/],
    ["a huge table", { ...FILES, "log.csv": "a,b\n".repeat(300_000) }, /log\.csv: it passes the limit of 1\.0 MB/],
  ])("%s", async (_, files, message) => {
    await expect(readExports(writeFolder(files))).rejects.toThrow(message);
  });

  test("a path that is not there, and a zip file that is cut short", async () => {
    const zip = join(scratch(), "export.zip");
    await expect(readExports(zip)).rejects.toThrow(/cannot read .*export\.zip/);
    writeFileSync(zip, (await zipOf(FILES)).subarray(0, 300));
    await expect(readExports(zip)).rejects.toThrow(/cannot read .*export\.zip: .*zip/);
  });
});
