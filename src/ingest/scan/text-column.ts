import type { Texts } from "../../store/feed.js";
import { BLOCK_ROWS } from "../piece.js";

const utf8 = new TextEncoder();

/** Lets the hash read whole words. */
const PADDING = "   ";

/** One block's values of a text column, joined as they come, so that they are encoded in one go. */
export class TextColumn {
  private text = "";
  private readonly marks = new Int32Array(BLOCK_ROWS + 1);

  set(row: number, value: string | null): void {
    if (value !== null) this.text += value;
    this.marks[row + 1] = this.text.length;
  }

  take(rows: number): Texts {
    const { text } = this;
    this.text = "";
    const bytes = utf8.encode(text + PADDING);
    const marks = this.marks.slice(0, rows + 1);
    if (bytes.length === text.length + PADDING.length) return { bytes, marks };
    const values = Array.from({ length: rows }, (_, row) => utf8.encode(text.slice(marks[row], marks[row + 1])));
    for (const [row, value] of values.entries()) marks[row + 1] = (marks[row] ?? 0) + value.length;
    return { bytes: new Uint8Array(Buffer.concat([...values, utf8.encode(PADDING)])), marks };
  }
}
