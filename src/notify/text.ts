// A message as plain text.
import { printable } from "../render/text.js";
import type { Letter } from "./letter.js";
import type { Topic } from "./topic.js";

const BARS = "▁▂▃▄▅▆▇█";

export function timelineLines({ steps, from, to }: NonNullable<Topic["timeline"]>): string[] {
  const peak = Math.max(1, ...steps.map(({ requests }) => requests));
  const bar = (count: number): string => (count === 0 ? "·" : BARS.charAt(Math.ceil((count / peak) * BARS.length) - 1));
  return [
    `Google's requests from ${from} to ${to}:`,
    `  ${steps.map(({ requests }) => bar(requests)).join("")} all`,
    `  ${steps.map(({ affected }) => bar(affected)).join("")} affected`,
  ];
}

export function paragraphLine({ lead, text }: Topic["paragraphs"][number]): string {
  return lead ? `${lead}: ${text}` : text;
}

function openingLines({ label, title, paragraphs }: Topic): string[] {
  return [`[${label}] ${title}`, ...paragraphs.map(paragraphLine)];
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
