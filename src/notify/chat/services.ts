// Each chat service's address, payload and size limit.
import type { WebhookFormat } from "../../config/config.js";
import type { Tone } from "../../render/output.js";
import type { Letter } from "../letter.js";
import { type ChatMessage, cutToFit } from "./cut.js";

/** The first match wins. Hosts come before paths, which also find a service behind a proxy. */
const ADDRESSES: [WebhookFormat, "hostname" | "pathname", RegExp][] = [
  ["slack", "hostname", /^hooks\.slack(-gov)?\.com$/],
  ["discord", "hostname", /(^|\.)discord(app)?\.com$/],
  ["google-chat", "hostname", /^chat\.googleapis\.com$/],
  ["teams-connector", "hostname", /(^|\.)(webhook|outlook)\.office(365)?\.(com|us)$/],
  ["teams", "hostname", /\.(logic\.azure\.(com|us)|api\.powerplatform\.com)$/],
  ["slack", "pathname", /\/services\/T\w*\/B\w*\/[^/]+\/?$/],
  ["discord", "pathname", /\/api(\/v\d+)?\/webhooks\/[^/]+\/[^/]+(\/slack)?\/?$/],
  ["google-chat", "pathname", /\/v1\/spaces\/[^/]+\/messages\/?$/],
  ["teams-connector", "pathname", /\/(webhookb2|IncomingWebhook)\//],
  ["teams", "pathname", /\/workflows\//],
];

export function formatOf(url: URL): WebhookFormat {
  return ADDRESSES.find(([, part, pattern]) => pattern.test(url[part]))?.[0] ?? "generic";
}

/** In characters. */
const MAX_TEXT = {
  /** Mattermost takes 16,383. */
  generic: 15_000,
  /** Slack splits a longer text wherever it likes, in a code block too. */
  slack: 4000,
  discordContent: 2000,
  discordEmbed: 4096,
  /** Within both the 32,000 bytes that are documented, and the 4,096 characters beyond which it has refused. */
  googleChat: 4000,
};

/** Teams takes 28 KB, and has been seen to count two bytes for each character. */
const MAX_CARD_BYTES = 14_000;
const MAX_WORKFLOW_BYTES = 24_000;

/** Slack and Google Chat have no escape for these, so a word that holds one is set as code. */
const MARKUP = /[*_~|\\]|:[a-z+-][\w+-]*:/i;

function literal(text: string): string {
  return text.replace(/\S+/g, (word) => (MARKUP.test(word) ? `\`${word}\`` : word));
}

/** Everything below the subject, in the markup that Slack, Discord and Google Chat share. */
function bodyOf({ topics, note }: ChatMessage): string {
  const texts = topics.map(({ heading, paragraphs, code }) =>
    [...[heading, ...paragraphs].map(literal), ...(code ? ["```", code, "```"] : [])].join("\n"),
  );
  return [...texts, ...(note ? [note] : [])].join("\n\n");
}

function textOf(message: ChatMessage): string {
  return `*${literal(message.subject)}*\n\n${bodyOf(message)}`;
}

function slackTextOf(message: ChatMessage): string {
  return textOf(message).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function cutText(letter: Letter, write: (message: ChatMessage) => string, most: number): string {
  return write(cutToFit(letter, (message) => write(message).length <= most));
}

const COLOURS: Record<Tone, { discord: number; teams: string }> = {
  critical: { discord: 0xd1352b, teams: "Attention" },
  warning: { discord: 0xe09a00, teams: "Warning" },
  good: { discord: 0x1a7340, teams: "Good" },
  quiet: { discord: 0x8a939e, teams: "Default" },
};

function discordPayload(letter: Letter, url: URL): object {
  const noMentions = { allowed_mentions: { parse: [] } };
  // Discord's Slack-compatible address reads `text`, and holds it to the limit of `content`.
  if (/\/slack\/?$/.test(url.pathname))
    return { text: cutText(letter, textOf, MAX_TEXT.discordContent), ...noMentions };
  // An embed holds twice as much, and nothing in it is unfurled.
  const message = cutToFit(letter, (cut) => bodyOf(cut).length <= MAX_TEXT.discordEmbed);
  const embed = { description: bodyOf(message), color: COLOURS[message.topics[0]?.tone ?? "quiet"].discord };
  return { content: `**${literal(message.subject)}**`, embeds: [embed], ...noMentions };
}

/** An Adaptive Card of text runs, which unlike text blocks are not read as Markdown. */
function cardOf({ subject, topics, note }: ChatMessage): object {
  const block = (text: string, style = {}): object => ({
    type: "RichTextBlock",
    inlines: [{ type: "TextRun", text, ...style }],
  });
  const body = [
    block(subject, { weight: "Bolder", size: "Medium" }),
    ...topics.flatMap(({ heading, tone, paragraphs, code }) => [
      { ...block(heading, { weight: "Bolder", color: COLOURS[tone].teams }), separator: true },
      ...paragraphs.map((text) => block(text)),
      ...(code ? [block(code, { fontType: "Monospace", size: "Small" })] : []),
    ]),
    ...(note ? [block(note, { isSubtle: true })] : []),
  ];
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    msteams: { width: "Full" },
    body,
  };
  const attachments = [{ contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content }];
  return { type: "message", summary: subject, attachments };
}

function bytesOf(payload: object): number {
  return Buffer.byteLength(JSON.stringify(payload));
}

function cardFits(message: ChatMessage): boolean {
  return bytesOf(cardOf(message)) <= MAX_CARD_BYTES;
}

/** Teams' own workflow posts the card. One that was built for the generic payload still finds its `text`. */
function workflowPayload(letter: Letter): object {
  const payloadOf = (message: ChatMessage): object => ({ ...cardOf(message), text: slackTextOf(message) });
  return payloadOf(
    cutToFit(letter, (message) => cardFits(message) && bytesOf(payloadOf(message)) <= MAX_WORKFLOW_BYTES),
  );
}

const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };

export const PAYLOADS: Record<WebhookFormat, (letter: Letter, url: URL) => object> = {
  generic: (letter) => ({ text: cutText(letter, slackTextOf, MAX_TEXT.generic), ...NO_PREVIEWS }),
  slack: (letter) => ({ text: cutText(letter, slackTextOf, MAX_TEXT.slack), parse: "none", ...NO_PREVIEWS }),
  discord: discordPayload,
  "google-chat": (letter) => ({ text: cutText(letter, textOf, MAX_TEXT.googleChat) }),
  teams: workflowPayload,
  "teams-connector": (letter) => cardOf(cutToFit(letter, cardFits)),
};
