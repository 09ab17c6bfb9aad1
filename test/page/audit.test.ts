import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createContext } from "../../src/app/context.js";
import { pageOf as writePage } from "../../src/app/page.js";
import { report } from "../../src/app/report.js";
import { forClient } from "../../src/render/client.js";
import { renderPage } from "../../src/render/page/document.js";
import { pageFor, viewBody } from "../../src/render/page/view.js";
import { daily, nov, siteFolder, values } from "../reports/support.js";
import { episode, finding, pageOf } from "../support/page.js";

const SETTINGS = `
segments: { shared: /a }
annotations: { day: 2026-11-02, label: <b>Deploy</b> }
hosts:
  jp.example.com:
    timezone: Asia/Tokyo
    segments: { own: ["/b", "*?x"] }
    annotations: [{ day: 2026-11-03, label: 2.1 }, { day: 2020-01-01, label: Long ago }]
    maintenance: { from: 2026-11-02 09:00, for: 1h }
`;

async function twoHosts() {
  const folder = await siteFolder(
    ["www.example.com", "jp.example.com"].flatMap((host) => [
      ...daily("/a", [200, 200, 200, 404], { host }),
      { host, time: nov(4, "20:00"), url: "/b" },
    ]),
  );
  writeFileSync(join(folder, "crawlwatch.yaml"), SETTINGS);
  const effects = { log: { info() {}, warn() {}, error() {} }, fail: expect.unreachable };
  return createContext({ config: join(folder, "crawlwatch.yaml") }, effects);
}

test("a host has its own segments, zone and annotations, in reports and on the page", async () => {
  const context = await twoHosts();
  expect(context.config.hosts["jp.example.com"].maintenance).toMatchObject([{ from: Date.parse(nov(2, "00:00")) }]);
  const all = await report(context, { name: "segments" });
  expect(all.tables.segments.map(({ host, segment, requests }) => `${host} ${segment} ${requests}`)).toEqual([
    ...["jp.example.com (no segment) 4", "www.example.com shared 4"],
    ...["jp.example.com own 1", "www.example.com (no segment) 1"],
  ]);
  expect(all.notes.join()).toContain("zone that is set for jp.example.com");
  const own = await report(context, { name: "most-crawled", segment: "own" });
  expect(own).toMatchObject({ timezone: "Asia/Tokyo", to: "2026-11-05" });
  expect(values(own.tables.most_crawled).map(([url]) => url)).toEqual(["/b"]);
  expect((await report(context, { host: "jp.example.com", timezone: "UTC" })).to).toBe("2026-11-04");

  const document = await context.withStore("read", (store) => writePage(context, store, {}));
  const page = JSON.parse(/id="data">(.*?)<\/script>/s.exec(document)[1]);
  const [jp, www] = ["jp", "www"].map((name) => page.views.find((view) => view.name.startsWith(name)));
  expect(www.segments).toEqual([
    { name: "shared", values: [1, 1, 1, 1], errors: [0, 0, 0, 1] },
    { name: "Other URLs", values: [0, 0, 0, 1], errors: [0, 0, 0, 0] },
  ]);
  expect(jp.segments[0]).toMatchObject({ name: "own", values: [0, 0, 0, 0, 1] });
  expect(pageFor(page, jp)).toMatchObject({ timezone: "Asia/Tokyo", period: { to: "2026-11-05" } });
  const listed = (view) => /class="annotations".*?<\/ul>/.exec(viewBody(pageFor(page, view), view).markup)[0];
  expect(listed(jp)).toMatch(/A<\/b> 2 Nov: &#60;b&#62;Deploy.*B<\/b> 3 Nov: 2\.1<\/li><\/ul>/);
  expect(listed(www)).not.toContain("2.1");
});

test("a cut list says of how many, and a number does not run into a headline", async () => {
  const requests = Array.from({ length: 45 }, (_, index) => ({ time: nov(2), url: `/${index}`, status: 404 }));
  const evidence = Array.from({ length: 300 }, (_, index) => ({ kind: index < 290 ? "many" : "few", ip: `${index}` }));
  const page = await pageOf(requests, { findings: [finding({ evidence })], episodes: [episode({ urls: 3 })] });
  const document = renderPage(page);
  for (const text of [
    "20 of 45 URLs",
    "Evidence (20 of 300 rows)",
    "Evidence (1 of 3 URLs)",
    ">few<",
    ">IP<",
    "HTTP 503 errors",
  ]) {
    expect(document).toContain(text);
  }
});

test.each([
  ["Some logs name no host. Ingest them with --host NAME to say which.", "Some logs name no host."],
  ['Block them; "crawlwatch diagnose --limit all" lists them. Then wait.', "Block them. Then wait."],
  ["Fix them, or answer 410 and list them under ignorePaths.", "Fix them, or answer 410."],
  ['Name one with --sitemap, or "sitemap" in the configuration.', ""],
  [
    "/a--b and /keyUrls(--x) failed; see the server's configuration.",
    "/a--b and /keyUrls(--x) failed; see the server's configuration.",
  ],
])("a client reads %j as %j", (text, expected) => {
  expect(forClient(text)).toBe(expected);
});
