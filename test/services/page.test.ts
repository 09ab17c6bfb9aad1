// The HTML report as the command writes it, opened from disk in a real Chromium.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { renderPage } from "../../src/render/page/document.js";
import { launchChromium } from "../support/browser.js";
import { cli, cliJson } from "../support/cli.js";
import { line } from "../support/logs.js";
import { pageOf } from "../support/page.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-"));
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
let browser: Browser;

async function write(name: string, ...args: string[]) {
  expect(await cli([...args, "--format", "html", "--out", `${name}.html`], { cwd })).toMatchObject({ code: 0 });
}

/** Every test also shows that its page made no request and logged no error, such as a refusal by its own policy. */
async function open(name: string, options: BrowserContextOptions = {}, hash = "") {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(join(cwd, `${name}.html`)).href;
  const events: string[] = [];
  page.on("request", (request) => request.url() === url || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([]);
  });
  await page.goto(url + hash);
  return page;
}

const column = (table: Locator, position: number) => table.locator(`td:nth-child(${position})`).allTextContents();
const tableOf = (page: Page, name: string) => page.getByRole("table", { name, exact: true });
const overflow = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth - outerWidth);

async function download(page: Page, table: string) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: `Download ${table} as CSV` }).click();
  const file = await saving;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

async function accessibilityFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(cwd, { recursive: true });
});

describe("the sample site", () => {
  beforeAll(async () => {
    const settings = ["--config", packageFile("sample-exports/demo.yaml"), "--db", "audit.duckdb"];
    await cliJson(["ingest", ...["cloudflare", "nginx"].map((name) => packageFile(`sample-logs/${name}`))], { cwd });
    await write("sample", "report");
    await cliJson(["ingest", packageFile("sample-logs"), "--visits", "--crawlers", "ai", ...settings], { cwd });
    await write("audit", "report", ...settings);
  });

  test.each([360, 390, 700, 1120])(
    "at %i px no table hides a column, cuts a figure or breaks a word",
    async (width) => {
      for (const hash of ["", "#host=recipes.example.com"]) {
        const page = await open("audit", { viewport: { width, height: 800 } }, hash);
        const faults = await page.evaluate(() => {
          for (const details of document.querySelectorAll("details")) details.open = true;
          const wide = [...document.querySelectorAll("html, .scroll")].filter(
            (box) => box.scrollWidth > box.clientWidth + 1,
          );
          const broken = [];
          const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
          for (let node = texts.nextNode(); node; node = texts.nextNode()) {
            if (node.parentElement.closest(".long, pre")) continue;
            for (const { 0: word, index } of node.data.matchAll(/[\p{L}\d,]+/gu)) {
              const range = new Range();
              range.setStart(node, index);
              range.setEnd(node, index + word.length);
              if (range.getClientRects().length > 1) broken.push(word);
            }
          }
          return [...wide.map((box) => box.ariaLabel), ...broken];
        });
        expect(faults).toEqual([]);
      }
    },
  );

  test("the audit's parts can be read out, and speak to the client alone", async () => {
    const page = await open("audit", {}, "#host=recipes.example.com");
    await page.locator(".segments .stack").focus();
    for (const key of ["Home", "PageDown", "PageDown", "PageDown"]) await page.keyboard.press(key);
    expect(await page.locator(".segments .tooltip").textContent()).toMatch(
      /9 Nov 2026.*old recipes \d.*Recipes moved/s,
    );
    expect(await column(tableOf(page, "Orphan pages"), 1)).toEqual(["/offers/autumn-menu", "/offers/stove-giveaway"]);
    expect(await page.locator("body > :not(script)").allTextContents()).not.toContainEqual(
      expect.stringMatching(/\s--[a-z]|crawlwatch [a-z]|ignorePaths/),
    );
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("an address that names an unknown host says so", async () => {
    const page = await open("sample", {}, "#host=other.example");
    expect(await page.getByRole("alert").textContent()).toBe(
      "The host other.example is unknown to this report. Shown instead: All hosts.",
    );
    await page.getByRole("combobox", { name: "Host" }).selectOption("shop.example.com");
    await page.getByRole("alert").waitFor({ state: "hidden" });
  });

  test("opens with the worst problem, and a mark on the chart leads to its episode", async () => {
    const page = await open("sample");
    expect(await page.locator("h2").first().textContent()).toMatch(/attention/);
    expect(await page.locator(".issue").first().textContent()).toMatch(/still open.*blog\.example\.com/s);
    expect(await page.locator(".metric .band").count()).toBe(2 * 3);
    await page.locator(".flag.recovered").click();
    expect(await page.locator(".issue:focus").textContent()).toContain("503");
  });

  test("the host switch shows each host's figures as the JSON has them, and Back undoes it", async () => {
    const { tables } = await cliJson(["report"], { cwd });
    const page = await open("sample");
    for (const { host, requests } of tables.totals) {
      await page.getByRole("combobox", { name: "Host" }).selectOption(host);
      await page.getByRole("heading", { level: 1, name: host }).waitFor();
      expect(await page.locator(".figure").first().textContent()).toBe(requests.toLocaleString("en"));
      const rows = tables.by_response.filter((row) => row.host === host);
      expect(await column(tableOf(page, "By response"), 1)).toEqual(rows.map(({ label }) => label));
    }
    expect(await page.locator("main").textContent()).not.toContain("shop.example.com");
    await page.goBack();
    await page.getByRole("heading", { level: 1, name: "shop.example.com" }).waitFor();
    expect(await page.title()).toContain("shop.example.com");
  });

  test("a click on a row shows its trend and URLs", async () => {
    const page = await open("sample", {}, "#host=shop.example.com");
    await tableOf(page, "By response").getByRole("row", { name: "Server error" }).getByRole("cell").last().click();
    const panel = page.getByRole("dialog", { name: "Server error (5XX)" });
    expect((await panel.locator(".bars").first().getAttribute("d")).match(/M/g)).toHaveLength(1);
    // The outage is over, and the last status is the URL's own.
    expect(await column(panel, 2)).not.toContain("503");
    expect((await download(page, "URLs")).name).toBe("shop.example.com-server-error-5xx-urls.csv");
  });

  test("tables sort by their exact values, and download as they are sorted", async () => {
    const page = await open("sample");
    const hosts = tableOf(page, "Hosts");
    for (const expected of ["shop.example.com", "blog.example.com"]) {
      await hosts.getByRole("button", { name: "Requests" }).click();
      expect((await column(hosts, 1))[0]).toBe(expected);
    }
    const { totals } = (await cliJson(["report"], { cwd })).tables;
    const [head, first] = (await download(page, "Hosts")).text.split("\r\n");
    expect(head).toMatch(/^\ufeff"host",.*"requests","bytes"/);
    expect(first).toMatch(new RegExp(`^"blog.example.com",.*"${totals[1].requests}","${totals[1].bytes}"`));
  });

  test("the keyboard reads a chart, opens a row and returns to it", async () => {
    const page = await open("sample");
    await page.locator(".stack").focus();
    for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
    expect(await page.getByRole("status").textContent()).toMatch(/Tue 20 Oct 2026.*Requests \d/s);
    await page.getByRole("button", { name: "Not found (404)" }).press("Enter");
    expect(await page.getByRole("dialog").isVisible()).toBe(true);
    await page.keyboard.press("Escape");
    expect(await page.locator(":focus").textContent()).toBe("Not found (404)");
  });

  test.each(["light", "dark"] as const)(
    "axe finds no fault in the %s layout, contrast included",
    async (colorScheme) => {
      const page = await open("sample", { colorScheme });
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(Number(/\d+/.exec(background)[0]) < 128).toBe(colorScheme === "dark");
      await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
      });
      expect(await accessibilityFaults(page)).toEqual([]);
      await page.getByRole("button", { name: "OK (200)" }).click();
      expect(await accessibilityFaults(page)).toEqual([]);
    },
  );

  test("it fits a phone, where a tap reads a chart", async () => {
    const page = await open("sample", PHONE);
    await page.locator(".plot").first().tap();
    expect(await page.getByRole("status").textContent()).toContain("Nov 2026");
    expect(await overflow(page)).toBe(0);
  });

  test("it prints on white, without the controls", async () => {
    const page = await open("sample", { colorScheme: "dark" });
    await page.emulateMedia({ media: "print" });
    expect(await page.locator("select:visible, .tool:visible").count()).toBe(0);
    expect(await page.evaluate(() => getComputedStyle(document.querySelector(".card")).backgroundColor)).toBe(
      "rgb(255, 255, 255)",
    );
  });

  test("it reads without scripts, as in a mail program's preview", async () => {
    const page = await open("sample", { javaScriptEnabled: false });
    expect(await page.locator(".plot:visible").count()).toBe(3);
    expect(await column(tableOf(page, "By purpose"), 1)).toEqual(["Refresh", "Discovery"]);
    expect(await page.locator("select:visible, .tool:visible").count()).toBe(0);
  });
});

describe("a log that strangers wrote", () => {
  const MARKUP = "</script><img/src=pixel.png/onerror=console.log(1)><!--'&amp;";
  const URLS = [`/${MARKUP}`, `/${"long".repeat(100)}`, `/q?${MARKUP}`];
  const db = ["--db", "hostile.duckdb"];

  beforeAll(async () => {
    const agent = `${AGENTS.desktop} ${MARKUP}`;
    const day = (number: number) =>
      Array.from({ length: 40 }, (_, minute) => {
        const second = number * 86_400 + minute * 60;
        const real = line(URLS[minute % URLS.length], { second, status: number === 5 ? 500 : 200, agent });
        return real + line(URLS[0], { second, ip: ADDRESSES.impostor, agent });
      });
    writeFileSync(join(cwd, "hostile.log"), [0, 1, 4, 5].flatMap(day).join(""));
    await cliJson(["ingest", "hostile.log", "--host", "www.example.com", ...db], { cwd });
    await write("hostile", "report", ...db);
  });

  test("markup stays text, both as written to the file and as drawn by the script", async () => {
    const page = await open("hostile", PHONE);
    expect(await column(tableOf(page, "Failing URLs"), 1)).toEqual(expect.arrayContaining(URLS));
    expect(await overflow(page)).toBe(0);
    expect(await page.locator(".issue").first().textContent()).toContain(MARKUP);
    await page.getByRole("button", { name: "Server error (5XX)" }).click();
    expect((await column(page.getByRole("dialog"), 1)).sort()).toEqual(URLS);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("a formula stays text in a download", async () => {
    // The line formats refuse a URL that starts so, and the page must not depend on that.
    const requests = [{ time: "2026-11-02T10:00Z", url: "=SUM(1,2)", status: 400 }];
    writeFileSync(join(cwd, "formula.html"), renderPage(await pageOf(requests)));
    const { text } = await download(await open("formula"), "Failing URLs");
    expect(text).toContain(`\r\n"'=SUM(1,2)","400"`);
  });

  test("days without logs are a gap in the chart, and empty in the download", async () => {
    const page = await open("hostile");
    expect(await page.locator(".requests .gap").getAttribute("width")).toBe("33.33%");
    await page.locator(".requests .plot").hover();
    expect(await page.getByRole("status").textContent()).toContain("No log covers this day");
    expect((await download(page, "Figures by day")).text).toContain('"2026-11-04","","","",""');
  });

  test.each([
    ["report most-crawled", []],
    ["report impostors", []],
    ["url", [URLS[0]]],
    ["sql", ["SELECT user_agent FROM requests"]],
    ["alerts", []],
    ["diagnose", []],
  ])("the plain page of %s shows it as text, and fits a phone", async (command, args) => {
    await write("plain", ...command.split(" "), ...args, ...db);
    const page = await open("plain", PHONE);
    expect(await page.locator("body").textContent()).toContain(MARKUP);
    expect(await page.locator("img, script").count()).toBe(0);
    expect(await overflow(page)).toBe(0);
  });
});
