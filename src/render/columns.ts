// Fitting text into a terminal's columns.
import { eastAsianWidth } from "get-east-asian-width";

const ASCII = /^[ -~]*$/;

export function displayWidth(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/[\p{Mn}\p{Cf}]/gu, "")) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

export function pad(text: string, width: number, toRight = false): string {
  const space = " ".repeat(Math.max(0, width - displayWidth(text)));
  return toRight ? space + text : text + space;
}

/** Breaks one line at spaces, and inside a word only when the word alone is too wide. Nothing is cut off. */
export function wrap(text: string, width: number): string[] {
  if (displayWidth(text) <= width) return [text];
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/(?<= )/)) {
    for (const piece of displayWidth(word.trimEnd()) <= width ? [word] : word) {
      if (line !== "" && displayWidth(line + piece.trimEnd()) > width) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
  }
  return [...lines, line];
}
