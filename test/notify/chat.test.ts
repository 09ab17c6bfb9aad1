import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_CONFIG, WEBHOOK_FORMATS } from "../../src/config/config.js";
import { postWebhook } from "../../src/notify/chat/post.js";
import { formatOf, PAYLOADS } from "../../src/notify/chat/services.js";
import { deliverFailure, deliverTest } from "../../src/notify/deliver.js";
import { writeLetter } from "../../src/notify/letter.js";
import { emptyMailbox } from "../../src/notify/mailbox.js";
import { HOUR } from "../../src/time.js";
import { startWebhook } from "../support/webhook.js";
import { episode, hour } from "./episodes.js";

function letterOf(episodes, more = {}) {
  const tracked = episodes.map((item) => ({ episode: item, ids: [], risks: [], seenAt: hour(3), due: "opened" }));
  return writeLetter({ ...emptyMailbox("webhook"), episodes: tracked, ...more }, DEFAULT_CONFIG);
}

const LETTER = letterOf([episode(1, null)]);

function cardText({ type, attachments: [{ contentType, content }] }) {
  expect([type, contentType, content.type]).toEqual([
    "message",
    "application/vnd.microsoft.card.adaptive",
    "AdaptiveCard",
  ]);
  // A TextBlock would be read as Markdown.
  expect(new Set(content.body.map((block) => block.type))).toEqual(new Set(["RichTextBlock"]));
  return content.body.flatMap(({ inlines }) => inlines.map(({ text }) => text)).join("\n");
}

function within(most, text) {
  expect(text.length).toBeLessThanOrEqual(most);
  return text;
}

/** Each service's path, and a reader that holds a payload to the service's documented rules and gives its text. */
const SERVICES = {
  generic: ["/hooks/s3cret", ({ text }) => within(16_383, text)],
  slack: ["/services/T01/B01/s3cret", ({ text }) => within(4000, text)],
  "google-chat": [
    "/v1/spaces/AAA/messages?key=k&token=s3cret%3D",
    ({ text, ...unknown }) => {
      expect(unknown).toEqual({});
      return within(4096, text);
    },
  ],
  discord: [
    "/api/webhooks/1/s3cret",
    ({ content, embeds: [embed], allowed_mentions }) => {
      expect(allowed_mentions).toEqual({ parse: [] });
      return `${within(2000, content)}\n${within(4096, embed.description)}`;
    },
  ],
  "discord, as Slack": ["/api/webhooks/1/s3cret/slack", ({ text }) => within(2000, text)],
  teams: ["/workflows/1/triggers/manual/paths/invoke?sig=s3cret", (json, raw) => within(28_000, raw) && cardText(json)],
  "teams-connector": ["/webhookb2/1@2/IncomingWebhook/s3cret", (json, raw) => within(14_000, raw) && cardText(json)],
};

describe.each(Object.entries(SERVICES))("%s", (name, [path, read]) => {
  async function shown(send) {
    const { url, requests } = await startWebhook();
    await send(url + path);
    expect(requests).toHaveLength(1);
    return read(requests[0].json, requests[0].raw);
  }
  const show = (letter) => shown((url) => postWebhook(url, letter));

  test("gets an ordinary alert whole", async () => {
    const text = await show(LETTER);
    for (const part of [LETTER.subject, "Bring the server back.", "  /a\n  /b", "SELECT * FROM crawl"])
      expect(text).toContain(part);
    expect(text).not.toContain("Left out");
  });

  test.each([3, 40, 500])(
    "gets the worst of %d alerts first, and each of the others named or counted",
    async (count) => {
      const long = { summary: "Käse & 💥 <b> ".repeat(60), examples: Array(5).fill(`/${"💥".repeat(4000)}`) };
      const episodes = Array.from({ length: count }, (_, index) =>
        episode(1, null, {
          ...long,
          host: `h${index}.example`,
          severity: index === count - 1 ? "critical" : "warning",
        }),
      );
      const text = await show(letterOf(episodes, { failure: { at: 0, problems: ["disk full"], due: true } }));
      expect(/\[(\w+)\] (\S+):/.exec(text).slice(1)).toEqual(["Critical", `h${count - 1}.example`]);
      expect(text).toContain("[Failed run]");
      const counted = Number(/Left out of this message: (\d+) more alert/.exec(text)?.[1] ?? 0);
      expect(new Set(text.match(/h\d+\.example/g)).size + counted).toBe(count);
      expect(text.split("```").length % 2).toBe(1);
      expect(text).not.toMatch(/\p{Cs}/u);
    },
  );

  test("gets what strangers wrote as text", async () => {
    const nasty = "/@everyone<!channel><users/all><@1><at>a</at>[a](https://evil.example)```*b*_c_||d||{{DATE(1)}}\x1b";
    const fields = { headline: nasty, summary: `See ${nasty} now`, examples: [nasty], sql: `url = '${nasty}'` };
    const text = await show(letterOf([episode(1, null, fields)]));
    expect(text).not.toMatch(/@\w|<[!@\w/]|\]\(|:\/\/|\{\{|url =/);
    expect(text).not.toContain("\x1b");
    expect(text).toContain("evil.example");
    expect(text).toContain("cannot be shown safely");
    if (!name.startsWith("teams")) expect(text.replace(/```[^`]*```|`[^`]*`/g, "")).not.toMatch(/evil|[`_|]/);
  });

  test("gets a test message that is as long as a bad night's", async () => {
    const text = await shown((webhookUrl) => deliverTest({ config: DEFAULT_CONFIG, secrets: { webhookUrl } }));
    expect(text).toContain("[Test] Delivery works");
    expect(text.length).toBeGreaterThan({ generic: 8000, "discord, as Slack": 1700 }[name] ?? 3700);
  });
});

test.each([
  ["https://hooks.slack.com/workflows/T1/A1/1/x", "slack"],
  ["https://discordapp.com/api/v10/webhooks/1/x?thread_id=2", "discord"],
  ["https://proxy.example/discord/api/webhooks/1/x/", "discord"],
  ["https://acme.webhook.office.com/webhookb2/x", "teams-connector"],
  ["https://outlook.office.com/webhook/x", "teams-connector"],
  ["https://prod-1.westeurope.logic.azure.com:443/workflows/x", "teams"],
  ["https://a.b.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/x", "teams"],
  ["https://chat.googleapis.com/v1/spaces/x/messages?key=k", "google-chat"],
  ["https://notdiscord.com/hook?next=/workflows/", "generic"],
  ["https://example.com/services/alerts/in/x", "generic"],
])("%s is %s", (address, format) => {
  expect(formatOf(new URL(address))).toBe(format);
});

test.each(WEBHOOK_FORMATS)("webhookFormat: %s overrides the address", async (webhookFormat) => {
  const { url, requests } = await startWebhook();
  const webhookUrl = `${url}/services/T1/B1/x?thread_id=2`;
  const [{ letter }] = await deliverTest({ config: { ...DEFAULT_CONFIG, webhookFormat }, secrets: { webhookUrl } });
  expect(requests[0].json).toEqual(PAYLOADS[webhookFormat](letter, new URL(webhookUrl)));
  expect(requests[0].path).toBe(`/services/T1/B1/x?thread_id=2${webhookFormat === "discord" ? "&wait=true" : ""}`);
});

test("the generic payload keeps its three fields, and a workflow gets the same text", () => {
  const { text, ...rest } = PAYLOADS.generic(LETTER);
  expect(rest).toEqual({ unfurl_links: false, unfurl_media: false });
  expect(text).toMatch(/^\*www\.example\.com: 503 errors.*\*\n\n\[Warning\] .*\n40 requests/);
  expect(PAYLOADS.teams(LETTER).text).toBe(text);
});

describe("an answer", () => {
  async function outcome(service, answer) {
    const { url } = await startWebhook(answer);
    return postWebhook(url + SERVICES[service][0], LETTER).then(
      () => "sent",
      (error) => error.message,
    );
  }
  const echo = ({ raw }) => raw;

  test.each([
    ["slack", { body: "ok" }],
    ["slack", { body: '{"ok":true,"error":null}' }],
    ["teams-connector", { body: "1" }],
    ["teams", { status: 202 }],
    ["discord", { status: 204 }],
    ["discord", { body: echo }],
    ["google-chat", { body: echo }],
    ["generic", { body: "Thanks, no errors" }],
    ["generic", { body: '{"code":200,"errcode":0,"errors":[],"status":"queued"}' }],
  ])("from %s of %j is a delivery", async (service, answer) => {
    expect(await outcome(service, answer)).toBe("sent");
  });

  const teams = (status) =>
    `Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error ${status}`;
  test.each([
    [
      "slack",
      { body: '{"ok":false,"error":"channel_not_found"}' },
      "200 but does not report success (channel_not_found)",
    ],
    ["slack", { status: 410, body: "channel_is_archived" }, "410 (channel_is_archived); check CRAWLWATCH_WEBHOOK_URL"],
    ["slack", { body: "<html>Sign in to the proxy</html>" }, "does not report success; check"],
    ["teams-connector", { body: teams(429) }, "HTTP error 429); the service is busy"],
    ["teams-connector", { body: "Summary or Text is required." }, "(Summary or Text is required.)"],
    ["discord", { body: '{"message":"Unknown Webhook","code":10015}' }, "(Unknown Webhook)"],
    ["google-chat", { body: '{"error":{"code":400,"message":"Too long"}}' }, "(Too long)"],
    ["generic", { body: '{"success":false}' }, "does not report success"],
    ["generic", { body: "invalid_payload" }, "(invalid_payload)"],
    ["generic", { body: teams(413) }, 'set webhookFormat if "generic" is not its service'],
    ["generic", { status: 302, headers: { location: "/" } }, "the answer was 302"],
    ["generic", { status: 429, headers: { "retry-after": "soon" } }, "429; the service is busy"],
    ["google-chat", { status: 403, body: "bad token s3cret=" }, "403; check"],
  ])("from %s of %j is none", async (service, answer, error) => {
    expect(await outcome(service, answer)).toContain(error);
  });
});

describe("Retry-After", () => {
  const busy = (seconds, more = {}) => ({ status: 429, headers: { "retry-after": seconds, ...more } });

  test.each([
    [busy("0.2"), 200],
    [{ status: 429, body: '{"retry_after":0.2}' }, 200],
    [{ ...busy("Mon, 02 Nov 2020 10:00:01 GMT", { date: "Mon, 02 Nov 2020 10:00:00 GMT" }), status: 503 }, 1000],
  ])("of %j is waited for", async (answer, milliseconds) => {
    const { url, requests } = await startWebhook(answer, {});
    await postWebhook(url, LETTER);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(milliseconds);
  });

  test("is not followed for ever, nor past a stop", async () => {
    const { url, requests } = await startWebhook(busy("0"), busy("0"), busy("0"), busy("0"), busy("15"));
    await expect(postWebhook(url, LETTER)).rejects.toThrow("busy");
    expect(requests).toHaveLength(4);
    await expect(postWebhook(url, LETTER, undefined, AbortSignal.abort())).rejects.toThrow("busy");
    expect(requests).toHaveLength(5);
  });

  test.each([
    ["3600", 1],
    ["99999999999999999999", 6],
  ])("of %s keeps the message, with any later news, for %d hours", async (seconds, hours) => {
    const start = vi.useFakeTimers({ toFake: ["Date"], now: hour(0) }).getMockedSystemTime();
    onTestFinished(() => vi.useRealTimers());
    const { url, requests } = await startWebhook(busy(seconds), {});
    const stored = [];
    const outbox = { load: async () => stored, save: async (mailbox) => void stored.splice(0, 1, mailbox) };
    const sendAt = async (offset, problem) => {
      vi.setSystemTime(+start + offset);
      const sender = { config: DEFAULT_CONFIG, secrets: { webhookUrl: url } };
      return (await deliverFailure(outbox, sender, problem, Date.now()))[0].error;
    };
    const error = `the answer was 429; the service is busy until 2026-11-02 0${hours}:00 UTC`;
    expect([await sendAt(0, "locked"), await sendAt(hours * HOUR - 1, "disk full")]).toEqual([error, error]);
    expect([requests.length, stored[0].message.attempts]).toEqual([1, 1]);
    expect(await sendAt(hours * HOUR, "disk full")).toBeUndefined();
    expect(requests[1].json.text).toContain("disk full");
  });
});
