// The web app in a real Chromium, through the real server.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { launchChromium } from "../support/browser.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { line, lines } from "../support/logs.js";

const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-"));
const SAMPLE = ["--config", packageFile("sample-exports/demo.yaml"), "--db", "site.duckdb"];
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
let browser: Browser;
let sample: Awaited<ReturnType<typeof serve>>;

async function serve(folder: string, ...args: string[]) {
  const { child, done } = startCli(["serve", "--port", "0", ...args], { cwd: folder });
  const [url] = await once(child.stdout, "data");
  return { url: url.trim(), stop: () => child.kill() && done };
}

/** Two frames let a click's effects run, and so show what it loads. */
async function settled(page: Page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator("main").waitFor();
  await page.waitForSelector("[aria-busy=true]", { state: "detached", timeout: 120_000 });
}

/** Every test also shows that its page asked nobody else and logged no error, such as a refusal by its policy. */
async function open(path: string, options: BrowserContextOptions = {}, origin = sample.url) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(120_000);
  const events: string[] = [];
  page.on("request", (request) => request.url().includes(origin) || events.push(request.url()));
  page.on("console", (message) => /status of (400|503)/.test(message.text()) || events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([]);
  });
  await page.goto(origin + path);
  await settled(page);
  return page;
}

async function click(target: Locator) {
  await target.click();
  await settled(target.page());
}

const link = (within: Page | Locator, name: string) => within.getByRole("link", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const table = (page: Page, name: string) => page.getByRole("table", { name, exact: true });
const cardTitle = (page: Page) => page.locator("main .card h2").first().innerText();
const parameters = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);
const numberIn = (text: string) => Number(/[\d,]+/.exec(text)[0].replaceAll(",", ""));

async function downloaded(target: Locator) {
  const saving = target.page().waitForEvent("download");
  await target.click();
  return readFileSync(await (await saving).path(), "utf8");
}

async function accessibilityFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Tries one link of each make: those that name the same parameters come from the same code. Gives how many. */
async function expectCountsToAgree(page: Page) {
  const counts = await page.locator("a.count").evaluateAll((all) => all.map((a) => [a.search, a.textContent]));
  const makes = new Map(counts.map((count) => [[...new URLSearchParams(count[0]).keys()].join(), count]));
  for (const [search, words] of makes.values()) {
    const { total } = await (await fetch(`${sample.url}/api/explore/requests${search}`)).json();
    expect([search, total]).toEqual([search, numberIn(words)]);
  }
  return makes.size;
}

beforeAll(async () => {
  const loading = ["ingest", packageFile("sample-logs"), "--visits", "--crawlers", "ai", ...SAMPLE];
  expect(await cli(loading, { cwd })).toMatchObject({ code: 0 });
  [browser, sample] = await Promise.all([launchChromium(), serve(cwd, ...SAMPLE)]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), sample?.stop()]);
  rmSync(cwd, { recursive: true });
});

describe.each([
  ["/", "blog.example.com"],
  ["/?host=blog.example.com&path=/guides/", "Host status"],
  ["/urls?host=recipes.example.com", "Indexability"],
  ["/urls?view=tree&open=/tag/", "/tag/quick"],
  ["/url?host=recipes.example.com&url=/recipe/103", "Redirect path"],
  ["/requests?response=Not+found+(404)", "438 requests"],
  ["/problems", "Acknowledge"],
  ["/bots", "GPTBot"],
  ["/reports?name=redirects", "Location"],
  ["/compare?host=blog.example.com", "16 Nov 2026 to 22 Nov 2026"],
  ["/sql#q=FROM+urls", "703 rows"],
  ["/sources", "access.log"],
])("%s", (path, text) => {
  test("passes axe, also on a phone in the dark, and its counts lead to as many requests", async () => {
    const page = await open(path, PHONE);
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await page.locator("main").innerText()).toContain(text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.emulateMedia({ colorScheme: "light" });
    expect(await accessibilityFaults(page)).toEqual([]);
    await expectCountsToAgree(page);
  });
});

test("a report's counts lead to as many requests", async () => {
  const page = await open("/reports?host=recipes.example.com");
  const names = ["Active pages", "Least crawled", "Orphans", "Response times", "Robots fetches", "Sections"];
  for (const name of [...names, "Parameters"]) {
    if (name === "Parameters") await click(button(page, "Clear"));
    await click(link(page, name));
    expect(await expectCountsToAgree(page), name).toBeGreaterThan(0);
    await click(link(page, "All reports"));
  }
});

test("clicks lead from a spike to its section, its URLs and one URL, and Back and reload keep each step", async () => {
  const page = await open("/");
  expect(await table(page, "Hosts").locator("td:first-child").first().innerText()).toBe("blog.example.com");
  await click(link(page, "shop.example.com"));

  async function drag(from: number, to: number, steps: number) {
    const { x, y, width } = await page.locator(".area.over").first().boundingBox();
    await page.mouse.move(x + (width * (from + 0.2)) / steps, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + (width * (to + 0.8)) / steps, y + 20, { steps: 3 });
    await page.mouse.up();
    await settled(page);
  }
  await drag(29, 29, 42);
  expect(parameters(page)).toMatchObject({ from: "2026-11-17", to: "2026-11-17" });
  await drag(36, 47, 96);
  expect(parameters(page)).toMatchObject({ start: "2026-11-17T09:00Z", end: "2026-11-17T12:00Z" });
  await page.getByRole("heading", { name: "Crawl requests by minute" }).waitFor();
  expect(await page.getByRole("list", { name: "Episodes and annotations" }).innerText()).toContain("HTTP 503 errors");

  await click(link(table(page, "By section"), "/products/"));
  expect(await cardTitle(page)).toMatch(/ URLs 66 requests$/);
  await page.getByRole("combobox", { name: "Answer", exact: true }).selectOption("failure");
  await settled(page);
  const first = table(page, "URLs").locator("a.url").first();
  const url = await first.innerText();
  await click(first);
  await page.reload();
  await settled(page);
  expect(await page.locator("h1").innerText()).toBe(url);
  expect(await page.locator(".summary").innerText()).toContain("Server error (5XX)");
  await page.goBack();
  await page.goBack();
  await settled(page);
  expect(await cardTitle(page)).toMatch(/ URLs 66 requests$/);
  expect(await page.getByRole("combobox", { name: "Answer", exact: true }).inputValue()).toBe("");
});

test("the keyboard reads a chart, zooms it, and opens a bar's requests", async () => {
  const page = await open("/?host=recipes.example.com");
  const chart = page.getByRole("application");
  expect(await page.getByRole("list", { name: "Episodes and annotations" }).innerText()).toContain("Recipes moved");
  for (const key of ["Home", "Shift+PageDown", "Shift+PageDown", "Enter"]) await chart.press(key);
  await settled(page);
  expect(parameters(page)).toMatchObject({ from: "2026-10-19", to: "2026-11-02" });
  await chart.press("End");
  const shown = numberIn(await page.locator(".readout p").first().innerText());
  await chart.press("Enter");
  await settled(page);
  expect(await cardTitle(page)).toBe(`${shown} requests`);
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe("MAIN");
});

test("the list of URLs is searched, sorted, scrolled and exported on the server", async () => {
  const page = await open("/urls");
  await click(button(page, "URL"));
  const csv = (await downloaded(link(page, "Export CSV"))).trimEnd().split("\n");
  expect(csv).toHaveLength(704);
  const lastUrl = csv.at(-1).split(",")[1];
  await page.locator(".list").press("End");
  await page.locator("[aria-rowindex='704']").getByText(lastUrl).waitFor();
  expect(await page.locator(".list tr").count()).toBeLessThan(40);
  await page.waitForURL(/row=\d{3}/);
  await page.reload();
  await page.locator(`[aria-rowindex='${Number(parameters(page).row) + 3}'] a.url`).waitFor();

  await page.getByRole("textbox", { name: "Search" }).fill("PUMPKIN-");
  await page.getByRole("heading", { name: /^\d URLs? / }).waitFor();
  await page.getByRole("textbox", { name: "Search" }).fill("no such thing");
  await page.getByText("No URL matches").waitFor();
});

test("a table's SQL opens in the editor, which completes names, downloads, and cancels", async () => {
  const page = await open("/bots?host=blog.example.com");
  const rows = await table(page, "Crawlers").locator("tbody tr").count();
  await button(page, "SQL of Crawlers").click();
  await click(link(page, "Open in the SQL editor"));
  expect(await cardTitle(page)).toBe(`${rows} rows`);

  const editor = page.getByRole("textbox", { name: "Query" });
  await editor.fill("");
  await editor.pressSequentially("FROM crawl SELECT DISTINCT googlebot_t");
  await page.getByRole("option", { name: /googlebot_type/ }).click();
  await editor.press("Control+Enter");
  await settled(page);
  expect((await downloaded(button(page, "Download Result as CSV"))).split("\n")).toContain("Smartphone");

  await editor.fill("FROM nowhere");
  await click(button(page, "Run"));
  expect(await page.getByRole("alert").innerText()).toContain("nowhere does not exist");
  await editor.fill("SELECT sum(hash(range)) FROM range(100000000000000)");
  const asked = page.waitForRequest(/api\/sql/);
  await button(page, "Run").click();
  await asked;
  await Promise.all([page.waitForEvent("requestfailed"), button(page, "Cancel").click()]);
  await page.getByText("The query was cancelled.").waitFor();
});

test("a problem leads to its evidence, and stays acknowledged", async () => {
  const page = await open("/problems?host=blog.example.com");
  await button(page, "Acknowledge").click();
  await page.getByText("Acknowledged: no more reminders").waitFor();
  await click(link(page, "142 requests"));
  expect(await cardTitle(page)).toBe("142 requests");
  await page.goBack();
  await page.getByText("Acknowledged: no more reminders").waitFor();
});

test("a mistake in the address is named, and can be left out", async () => {
  const page = await open("/urls?answer=splendid");
  expect(await page.getByRole("alert").innerText()).toContain('"answer" must be one of');
  await click(link(page, "Leave out “answer”"));
  expect(await cardTitle(page)).toMatch(/^703 URLs/);
});

test("it waits for the first logs, and shows a stranger's URL as text", async () => {
  const folder = scratch();
  const server = await serve(folder);
  onTestFinished(async () => void (await server.stop()));
  const page = await open("/urls", {}, server.url);
  expect(await page.locator("main").innerText()).toContain("crawlwatch run FILE");

  const hostile = "/<img/src=x/onerror=alert(1)>'&amp;*$?q=%zz+1";
  writeFileSync(
    join(folder, "access.log"),
    lines(3) + line("/%D0%B4%D0%B0%E2%80%AE/%D0%B4%D0%B0") + line(hostile, { second: 9 }),
  );
  expect(await cli(["ingest", "access.log"], { cwd: folder })).toMatchObject({ code: 0 });
  await link(page, "/%D0%B4%D0%B0%E2%80%AE/да").waitFor();
  await click(link(page, hostile));
  expect(await page.locator("h1").innerText()).toBe(hostile);
  await click(page.locator(".summary a.count"));
  expect(await cardTitle(page)).toBe("1 request");
  expect(await page.locator("img").count()).toBe(0);
});
