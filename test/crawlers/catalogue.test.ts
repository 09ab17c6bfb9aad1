import { expect, test } from "vitest";
import {
  identifyCrawler,
  listCrawlers,
  namesCrawler,
  resolveCrawlers,
  searchTokens,
} from "../../src/crawlers/catalogue.js";
import { UsageError } from "../../src/errors.js";

const BOT = "+http://www.google.com/bot.html";
const PHONE =
  "Mozilla/5.0 (Linux; Android 6.0.1) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0 Mobile Safari/537.36";
const desktop = (token) => `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${token}) Chrome/141.0`;
const OTHER = "Other agent type";

test.each([
  [`${PHONE} (compatible; Googlebot/2.1; ${BOT})`, "Googlebot Smartphone", "common", "Smartphone"],
  [`DoCoMo/2.0 (compatible; Googlebot-Mobile/2.1; ${BOT})`, "Googlebot Smartphone", "common", "Smartphone"],
  [desktop(`Googlebot/2.1; ${BOT}`), "Googlebot Desktop", "common", "Desktop"],
  [`Googlebot/2.1 (${BOT})`, "Googlebot Desktop", "common", "Desktop"],
  ["Googlebot-Image/1.0", "Googlebot Image", "common", "Image"],
  ["Googlebot-Video/1.0", "Googlebot Video", "common", "Video"],
  ["Mozilla/5.0 (X11; Linux x86_64; Storebot-Google/1.0) Chrome/141.0", "Storebot-Google", "common", "StoreBot"],
  [`${PHONE} (compatible; Google-InspectionTool/1.0;)`, "Google-InspectionTool", "common", OTHER],
  [`${PHONE} (compatible; GoogleOther)`, "GoogleOther", "common", OTHER],
  ["GoogleOther-Image/1.0", "GoogleOther-Image", "common", OTHER],
  ["AdsBot-Google (+http://www.google.com/adsbot.html)", "AdsBot-Google", "special", "AdsBot"],
  [`${PHONE} (compatible; AdsBot-Google-Mobile)`, "AdsBot-Google-Mobile", "special", "AdsBot"],
  [`${PHONE} (compatible; Mediapartners-Google/2.1; ${BOT})`, "Mediapartners-Google", "special", OTHER],
  [`${PHONE} (compatible; Google-Safety; ${BOT})`, "Google-Safety", "special", OTHER],
  ["Feedfetcher-Google; (2 subscribers)", "FeedFetcher-Google", "fetcher", OTHER],
  ["google-speakr", "Google-Read-Aloud", "fetcher", OTHER],
  [desktop("Google-Agent;"), "Google-Agent", "agent", OTHER],
])("identifies %s, also in lower case or cut at its last comma", (agent, name, crawlerClass, agentType) => {
  for (const variant of [agent, agent.toLowerCase(), agent.split(",").at(-1).trim()]) {
    expect(identifyCrawler(variant, {})).toEqual({ name, class: crawlerClass, agentType });
  }
  expect(agent.toLowerCase()).toContain(searchTokens({ crawlers: [] })[0]);
});

test.each(["Googlebot", "Google Bot", "google-bot/2", "Mozilla/5.0 (compatible;Googlebot/2.1", "curl/8 Googlebot"])(
  "takes the careless %s for a claim",
  (agent) => expect(identifyCrawler(agent, {})?.name).toBe("Googlebot Desktop"),
);

test.each([
  "Reader/1.2 (Linux; https://example.com) like Googlebot",
  "archiver/0.1;treat like Googlebot",
  "Gateway/1.0 (rss to news) Googlebot",
  "probe/1.0; Fake-Googlebot",
  "Feeds/1.0 (+https://example.com; like FeedFetcher-Google)",
  "Ads/4.0 (Following Mediapartners-Google)",
  "AppEngine-Google; (appid: example)",
  "Mozilla/5.0 (compatible; Google-Apps-Script)",
  `${PHONE} GSA/300.0`,
  "",
])("passes over %s", (agent) => expect(identifyCrawler(agent, { crawlers: ["all"] })).toBeUndefined());

test("keeps other operators' crawlers only on request", () => {
  const bing = desktop("bingbot/2.0");
  const gpt = desktop("GPTBot/1.2");
  expect(identifyCrawler(bing, {})).toBeUndefined();
  expect(identifyCrawler(bing, { crawlers: ["ai"] })).toBeUndefined();
  expect(identifyCrawler(bing, { crawlers: ["BINGBOT"] })).toEqual({
    name: "Bingbot",
    class: "bingbot",
    agentType: null,
  });
  expect(identifyCrawler(gpt, { crawlers: ["ai"] })?.class).toBe("gptbot");
  expect(identifyCrawler(desktop("Claude-User/1.0; claudebot@example.com"), { crawlers: ["all"] })?.name).toBe(
    "Claude-User",
  );
  expect(searchTokens({ crawlers: ["gptbot, bingbot", "GPTBot"] })).toEqual(["google", "bingbot", "gptbot"]);
  expect(() => searchTokens({ crawlers: ["yahoo"] })).toThrow(UsageError);
});

test("a broken line names a crawler in its agent, not in a URL", () => {
  expect(namesCrawler(`ET /a HTTP/1.1" 200 5 "-" "Googlebot/2.1 (${BOT}`, {})).toBe(true);
  expect(namesCrawler("/a\t200\tMozilla/5.0%20(compatible;%20Googlebot/2.1", {})).toBe(true);
  expect(namesCrawler("/a,200,Googlebot-Image/1.0", {})).toBe(true);
  expect(namesCrawler('"GET /what-is-googlebot" 200 "https://www.google.com/?q=googlebot" "Firefox', {})).toBe(false);
});

test.each([
  ["meta-externalagent/1.1 (+https://example.com/crawler)", "meta-externalagent", "Meta", "training", false],
  ["meta-webindexer/1.1", "meta-webindexer", "Meta", "search", false],
  ["meta-externalfetcher/1.1", "meta-externalfetcher", "Meta", "user fetch", false],
  [desktop("Amazonbot/0.1"), "Amazonbot", "Amazon", "training", true],
  [desktop("Amzn-SearchBot/0.1; amazonbot@example.com"), "Amzn-SearchBot", "Amazon", "search", true],
  [desktop("Amzn-User/0.1"), "Amzn-User", "Amazon", "user fetch", true],
  [desktop("MistralAI-User/1.0"), "MistralAI-User", "Mistral", "user fetch", true],
  [desktop("MistralAI-Index/1.0"), "MistralAI-Index", "Mistral", "search", true],
  [desktop("MistralAI-Training/1.0"), "MistralAI-Training", "Mistral", "training", false],
  [`${PHONE} (compatible; Bytespider)`, "Bytespider", "ByteDance", "training", false],
  [desktop("YandexBot/3.0"), "YandexBot", "Yandex", "search", false],
  [desktop("Baiduspider-render/2.0"), "Baiduspider", "Baidu", "search", false],
  [`${PHONE} (compatible; PetalBot)`, "PetalBot", "Huawei", "search", false],
  [desktop("YouBot/1.0"), "YouBot", "You.com", "search", false],
  [desktop("SeznamBot/4.0"), "SeznamBot", "Seznam", "search", false],
  [desktop("Yeti/1.1"), "Yeti", "Naver", "search", false],
])("knows who runs %s, and what for", (agent, name, operator, purpose, publishesAddresses) => {
  expect(identifyCrawler(agent, { crawlers: ["all"] })?.name).toBe(name);
  expect(searchTokens({ crawlers: [name] }).some((token) => agent.toLowerCase().includes(token))).toBe(true);
  expect(listCrawlers().find((facts) => facts.name === name)).toMatchObject({
    operator,
    purpose,
    publishesAddresses,
    robotsToken: name,
  });
});

test.each([
  ["BINGBOT", ["Bingbot"]],
  ["googlebot-image", ["Googlebot Image"]],
  ["Googlebot", ["Smartphone", "Image", "Video", "News", "Desktop"].map((kind) => `Googlebot ${kind}`)],
  ["openai", ["OAI-SearchBot", "ChatGPT-User", "GPTBot"]],
  ["gptbot, our monitor", ["Our Monitor", "GPTBot"]],
  ["User-Fetch", expect.arrayContaining(["Claude-User", "Amzn-User"])],
  ["AI", expect.not.arrayContaining(["Bingbot"])],
])("the name %s stands for %j", (name, crawlers) => {
  expect(resolveCrawlers(name, [{ name: "Our Monitor", token: "monitor" }])).toEqual(crawlers);
});
