import type { Cell, Role } from "../format.js";

const WORD = /"([^"\\]*(?:\\.[^"\\]*)*)"(?= |$)|\[(\d\d\/[^\]]{1,40})\]|((?!")[^ ]+|"[^ ]*")/sy;

/** Splits at spaces, except inside quotes and a [time]. Undefined when a quote is left open, as on a cut line. */
export function splitWords(line: string): string[] | undefined {
  const words: string[] = [];
  for (let at = 0; at < line.length; at++) {
    if (line[at] === " ") continue;
    WORD.lastIndex = at;
    const word = WORD.exec(line);
    if (word === null) return undefined;
    words.push((word[1] ?? word[2] ?? word[3]) as string);
    at = WORD.lastIndex - 1;
  }
  return words;
}

/** The places of the same words, without their quotes. */
export function outlineWords(line: string, roleAt: (index: number, word: string) => Role): Cell[] {
  let end = 0;
  return (splitWords(line) ?? []).map((word, index) => {
    // Past the last word's closing quote, the space and this one's opening quote.
    const start = end + (/^["\]]? *["[]?/.exec(line.slice(end))?.[0].length ?? 0);
    end = start + word.length;
    return { start, end, role: roleAt(index, word) };
  });
}

export const CUT_SHORT = "it is cut short";
