import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { renderEmailHtml } from "../../src/notify/email-html.js";
import { writeLetter } from "../../src/notify/letter.js";
import { emptyMailbox } from "../../src/notify/mailbox.js";
import { noteEpisodes } from "../../src/notify/news.js";
import { episode, hour } from "../notify/episodes.js";
import { launchChromium } from "../support/browser.js";

test("on a small phone, an email with long names needs no sideways scrolling and loads nothing", async () => {
  const url = `/${"x".repeat(400)}`;
  const long = { host: `${"a".repeat(60)}.example.com`, examples: [url], sql: `FROM crawl WHERE url = '${url}'` };
  const findings = { at: hour(9), episodes: [episode(1, 2), episode(5, null, long)], acknowledged: [] };
  const mailbox = noteEpisodes(emptyMailbox("seo@example.com"), findings, () => true);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 320, height: 568 }, offline: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setContent(renderEmailHtml(writeLetter(mailbox, DEFAULT_CONFIG)));
  expect(await page.locator("h2").count()).toBe(2);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
  expect(requests).toEqual([]);
});
