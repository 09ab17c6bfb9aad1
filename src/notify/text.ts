// A message as plain text, for email and for chat.
import { printable } from "../render/text.js";
import type { Letter, Topic } from "./letter.js";

const BARS = "▁▂▃▄▅▆▇█";
/** Slack cuts a message off at 40,000 characters, and Mattermost at 16,383. */
const MAX_CHAT_LENGTH = 15_000;

function timelineLines({ steps, from, to }: NonNullable<Topic["timeline"]>): string[] {
  const peak = Math.max(1, ...steps.map(({ requests }) => requests));
  const bar = (count: number): string => (count === 0 ? "·" : BARS.charAt(Math.ceil((count / peak) * BARS.length) - 1));
  return [
    `Google's requests from ${from} to ${to}:`,
    `  ${steps.map(({ requests }) => bar(requests)).join("")} all`,
    `  ${steps.map(({ affected }) => bar(affected)).join("")} affected`,
  ];
}

function openingLines({ label, title, paragraphs }: Topic): string[] {
  return [`[${label}] ${title}`, ...paragraphs.map(({ lead, text }) => (lead ? `${lead}: ${text}` : text))];
}

/** Each group of lines is set apart from the next. */
function detailLines({ timeline, list, commands = [] }: Topic): string[][] {
  const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    ...(timeline ? [timelineLines(timeline)] : []),
    ...(list ? [[`${list.title}:`, ...indent(list.items)]] : []),
    ...commands.map(({ title, text }) => [`${title}:`, ...indent(text.split("\n"))]),
  ];
}

function joinGroups(groups: string[][]): string {
  return groups.map((lines) => lines.map(printable).join("\n")).join("\n\n");
}

export function renderText({ topics, footer }: Letter): string {
  const texts = topics.map((topic) =>
    joinGroups([...openingLines(topic).map((line) => [line]), ...detailLines(topic)]),
  );
  return `${texts.join(`\n\n${"-".repeat(40)}\n\n`)}\n\n-- \n${printable(footer)}\n`;
}

/** Slack's own escapes, and no way out of a code block. */
function escapeChat(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("`", "%60");
}

/** Outside a code block, an invisible space keeps `@channel`, `[text](link)` and `https://` from coming alive. */
function escapeProse(text: string): string {
  return escapeChat(text).replace(/@|\](?=\()|:(?=\/\/)/g, "$&\u200b");
}

export function renderSlack({ subject, topics }: Letter): string {
  let text = `*${escapeProse(subject)}*`;
  for (const topic of topics) {
    const details = joinGroups(detailLines(topic));
    const opening = `\n\n${escapeProse(joinGroups([openingLines(topic)]))}`;
    const block = details === "" ? "" : `\n\`\`\`\n${escapeChat(details)}\n\`\`\``;
    text += text.length + block.length < MAX_CHAT_LENGTH / 2 ? opening + block : opening;
  }
  return text.slice(0, MAX_CHAT_LENGTH);
}
