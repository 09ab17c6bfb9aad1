// Cuts a letter down to one chat message. It is never split, because a part that failed could not be sent again
// without repeating the others.
import type { Tone } from "../../render/output.js";
import { printable } from "../../render/text.js";
import { countOf, listOf } from "../../wording.js";
import type { Letter } from "../letter.js";
import { paragraphLine, timelineLines } from "../text.js";
import type { Topic } from "../topic.js";

/** No text in it can mention anybody, make a link or end a code block. */
export interface ChatMessage {
  subject: string;
  topics: { heading: string; tone: Tone; paragraphs: string[]; code: string }[];
  /** What was left out, if anything. */
  note?: string;
}

/** What a message keeps longest comes first. */
const RANK = { heading: 0, firstTopic: 1, alertInBrief: 2, summary: 3, firstEvidence: 4, detail: 5, evidence: 6 };

/** What is kept or left out as one. */
interface Piece {
  topic: Topic;
  kind: "heading" | "paragraph" | "code";
  text: string;
  rank: number;
}

/** One long URL must not crowd out the rest. */
const MAX_LINE_LENGTH = 400;
const MAX_PARAGRAPH_LENGTH = 1200;

/** An invisible space breaks `@everyone`, `<users/all>`, `[text](link)`, `https://` and Teams' `{{DATE()}}`. */
function defuse(text: string): string {
  return text.replaceAll("`", "%60").replace(/@|<(?=[a-z!@#:/])|\](?=\()|:(?=\/\/)|\{(?=\{)/gi, "$&\u200b");
}

function clean(text: string, most = MAX_LINE_LENGTH): string {
  const line = printable(text);
  // Half of a surrogate pair makes JSON that a service may refuse.
  return defuse(line.length > most ? `${line.slice(0, most)}…` : line).replace(/\p{Cs}/gu, "");
}

function piecesOf(topic: Topic, position: number): Piece[] {
  const { label, title, paragraphs, timeline, list, commands = [] } = topic;
  const piece = (kind: Piece["kind"], text: string, rank: number): Piece => ({ topic, kind, text, rank });
  const { summary, detail, evidence } =
    position === 0 ? { summary: RANK.firstTopic, detail: RANK.firstTopic, evidence: RANK.firstEvidence } : RANK;
  const itemRank = list?.alerts === undefined ? detail : RANK.alertInBrief;
  return [
    piece("heading", clean(`[${label}] ${title}`), RANK.heading),
    ...paragraphs.map((paragraph, index) =>
      piece("paragraph", clean(paragraphLine(paragraph), MAX_PARAGRAPH_LENGTH), index ? detail : summary),
    ),
    ...(timeline ? [piece("code", `\n${timelineLines(timeline).join("\n")}`, evidence)] : []),
    ...(list?.items ?? []).map((item, index) =>
      piece("code", `${index === 0 ? `\n${list?.title}:\n` : ""}  ${clean(item)}`, itemRank),
    ),
    ...commands.map(({ title, text }) => {
      // A query that had to be defused would look right, and select the wrong rows.
      const safe = defuse(text) === text ? text : '(It cannot be shown safely here. "crawlwatch alerts" has it.)';
      const lines = safe.split("\n").map((line) => `  ${printable(line)}`);
      return piece("code", `\n${title}:\n${lines.join("\n")}`, lines.length > 1 ? evidence : detail);
    }),
  ];
}

function noteOn(letter: Letter, pieces: Piece[], kept: Set<Piece>): string | undefined {
  const leftOut = pieces.filter((piece) => !kept.has(piece));
  if (leftOut.length === 0) return undefined;
  const isAlert = ({ rank }: Piece): boolean => rank === RANK.heading || rank === RANK.alertInBrief;
  const named = [...kept].filter((piece) => isAlert(piece) && !(piece.kind === "heading" && piece.topic.list?.alerts));
  const alerts = letter.topics.reduce((sum, { list }) => sum + (list?.alerts ?? 1), 0) - named.length;
  const details = leftOut.filter((piece) => !isAlert(piece)).length;
  const counts = [alerts > 0 && countOf(alerts, "more alert"), details > 0 && countOf(details, "detail")];
  const what = listOf(counts.filter((count) => count !== false));
  return `Left out of this message: ${what}. "crawlwatch alerts" shows every alert in full.`;
}

/** As much of the letter as `fits`: every heading, then the most urgent topic, then a line for each further alert. */
export function cutToFit(letter: Letter, fits: (message: ChatMessage) => boolean): ChatMessage {
  const pieces = letter.topics.flatMap(piecesOf);
  const ranked = pieces.toSorted((a, b) => a.rank - b.rank);
  const keep = (count: number): ChatMessage => {
    const chosen = new Set(ranked.slice(0, count));
    const kept = pieces.filter((piece) => chosen.has(piece));
    const textsOf = (topic: Topic, kind: Piece["kind"]): string[] =>
      kept.filter((piece) => piece.topic === topic && piece.kind === kind).map(({ text }) => text);
    return {
      subject: clean(letter.subject),
      topics: kept
        .filter(({ kind }) => kind === "heading")
        .map(({ topic, text }) => ({
          heading: text,
          tone: topic.tone,
          paragraphs: textsOf(topic, "paragraph"),
          code: textsOf(topic, "code").join("\n").trimStart(),
        })),
      note: noteOn(letter, pieces, chosen),
    };
  };
  let count = ranked.length;
  while (count > 0 && !fits(keep(count))) count--;
  return keep(count);
}
