const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** One line of text that cannot move a terminal's cursor, reorder what is shown, or start a new mail header. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
  });
}

/** The same for text that keeps its line breaks. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/** A spreadsheet runs a cell that starts like a formula. The apostrophe makes it text. */
export function spreadsheetText(cell: string): string {
  const text = printableLines(cell);
  return /^\s*[=+@-]/.test(text) && !/^-\d*$/.test(text) ? `'${text}` : text;
}

/** JSON that is safe on a terminal. JSON.stringify leaves the C1 and direction controls as they are. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNPRINTABLE, (character) =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
