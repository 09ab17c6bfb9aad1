import type { Texts } from "../../store/feed.js";
import type { TextHash } from "../keys.js";
import { BLOCK_ROWS } from "../piece.js";

const utf8 = new TextEncoder();

/** One block's values of a text column, joined as they come, so that they are encoded in one go. */
export class TextColumn {
  private text = "";
  private readonly marks = new Int32Array(BLOCK_ROWS + 1);

  set(row: number, value: string | null): void {
    if (value !== null) this.text += value;
    this.marks[row + 1] = this.text.length;
  }

  has(row: number): boolean {
    return this.marks[row + 1] !== this.marks[row];
  }

  /** Call this once the block is full: the joined text is far quicker to walk than slices of lines are. */
  addTo(hash: TextHash, row: number): void {
    hash.add(this.text, this.marks[row] ?? 0, this.marks[row + 1] ?? 0);
  }

  clear(): void {
    this.text = "";
  }

  take(rows: number): Texts {
    const { text } = this;
    this.clear();
    const bytes = utf8.encode(text);
    const marks = this.marks.slice(0, rows + 1);
    if (bytes.length === text.length) return { bytes, marks };
    const values = Array.from({ length: rows }, (_, row) => utf8.encode(text.slice(marks[row], marks[row + 1])));
    for (const [row, value] of values.entries()) marks[row + 1] = (marks[row] ?? 0) + value.length;
    return { bytes: new Uint8Array(Buffer.concat(values)), marks };
  }
}
