import { expect, test } from "vitest";
import { attention } from "../../src/render/page/attention.js";
import { renderPage } from "../../src/render/page/document.js";
import { trimPage } from "../../src/render/page/trim.js";
import { episode, finding, pageOf } from "../support/page.js";

/** What shows without a script. */
const mainOf = (document: string) => /<main>.*<\/main>/s.exec(document)[0];

test("a huge site stays under 3 MB, and the page says what it left out", async () => {
  // Escaping makes each of these characters five or six times longer.
  const long = (index: number) => `/${index}${'<"&'.repeat(3000)}`;
  const hostOf = (index: number) => `host-${index}.example.com`;
  const statuses = [200, 301, 302, 304, 401, 403, 404, 429, 499, 503, 200];
  const requests = Array.from({ length: 3600 }, (_, index) => ({
    time: index % 2 === 0 ? "2022-11-01T12:00Z" : "2026-11-02T12:00Z",
    host: hostOf(index < 1200 ? index : index % 53),
    url: long(index).slice(0, 700),
    status: statuses[index % statuses.length],
  }));
  const episodes = Array.from({ length: 500 }, (_, index) =>
    episode({ host: hostOf(index), examples: [1, 2, 3].map(long), summary: long(index), sql: long(index) }),
  );
  const findings = [finding({ severity: "critical", evidence: [{ chain: Array(100_000).fill("/<>") }] })];
  const document = renderPage(await pageOf(requests, { episodes, findings, selection: { days: "all" } }));
  expect(Buffer.byteLength(document)).toBeLessThan(3_000_000);
  const main = mainOf(document);
  expect(main).toContain('class="figure ">3,600<');
  expect(main).toMatch(/Only \d+ of 1,200 hosts have charts/);
  expect(main).toMatch(/Only \d+ of 501 episodes/);
  expect(main).toContain("500 episodes have recovered");
  expect(main).toContain("only the newest 1,100 days");
  expect(main).toContain("cut after 500 characters");
});

test("a small site loses nothing, and its unlogged response time is unknown", async () => {
  const main = mainOf(renderPage(await pageOf([{ time: "2026-11-02T10:00Z" }])));
  expect(main).not.toContain("Left out");
  expect(main).toMatch(/Average response time<\/h3><p[^>]*>Unknown/);
  expect(main).toContain("first seen in these logs");
});

test("an empty database gives the reason, and no all-clear", async () => {
  const main = mainOf(renderPage(await pageOf([])));
  expect(main).toContain("No log has been loaded yet");
  expect(main).not.toContain("No open problems");
});

test("a page about one host does not mention another, so it can go to that host's owner", async () => {
  const requests = ["www.example.com", "secret.example.net"].map((host) => ({ time: "2026-11-02T10:00Z", host }));
  const episodes = [episode({ host: "secret.example.net", state: "open", ended: null })];
  const document = renderPage(await pageOf(requests, { episodes, selection: { host: "www.example.com" } }));
  expect(document).toContain("<h1>www.example.com</h1>");
  expect(document).not.toContain("secret");
});

test("a host whose problem is left out for size gets no all-clear", async () => {
  const requests = ["a.example.com", "b.example.com"].map((host) => ({ time: "2026-11-02T10:00Z", host }));
  const episodes = Array(250).fill(episode({ host: "a.example.com", state: "open", severity: "critical" }));
  const findings = [finding({ host: "b.example.com", severity: "warning" })];
  const page = trimPage(await pageOf(requests, { episodes, findings }), 1);
  expect(attention(page, page.views[2]).markup).toMatch(/1 problem needs attention.*1 is left out/);
});

test("an open problem is not folded away to make room for a notice", async () => {
  const findings = [
    ...[1, 2, 3, 4, 5].map((index) => finding({ severity: "warning", host: `h${index}.example.com` })),
    finding({ severity: "notice" }),
  ];
  const main = mainOf(renderPage(await pageOf([{ time: "2026-11-02T10:00Z" }], { findings })));
  expect(main.split("1 more</summary>")[0].match(/card issue warning/g)).toHaveLength(5);
});
