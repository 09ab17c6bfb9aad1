import type { Texts } from "../../store/staged-table.js";
import { BLOCK_ROWS, MAX_URL_LENGTH } from "../piece.js";

/** Values are copied and hashed four bytes at a time. */
const SPARE_BYTES = 3;

/** One block's values of a text column, as UTF-8. Rows are set in order. */
export class TextColumn {
  private bytes = Buffer.alloc(BLOCK_ROWS * 32);
  private words = new DataView(this.bytes.buffer);
  private readonly marks = new Int32Array(BLOCK_ROWS + 1);

  /** Cuts off what is past `most` characters. */
  set(row: number, whole: string | null, most = MAX_URL_LENGTH): void {
    const value = whole !== null && whole.length > most ? whole.slice(0, most) : whole;
    const length = value === null ? 0 : value.length;
    const at = this.reserve(row, 3 * length);
    this.marks[row + 1] = at + length;
    if (value === null) return;
    const { bytes } = this;
    let bits = 0;
    // For values this short, a loop is quicker than a call to the encoder.
    for (let index = 0; index < length; index++) {
      const code = value.charCodeAt(index);
      bytes[at + index] = code;
      bits |= code;
    }
    if (bits > 0x7f) this.marks[row + 1] = at + bytes.write(value, at);
  }

  /** Takes ASCII straight from a log. */
  copy(row: number, source: DataView, start: number, end: number): void {
    const at = this.reserve(row, end - start);
    const { words } = this;
    for (let done = 0; done < end - start; done += 4)
      words.setInt32(at + done, source.getInt32(start + done, true), true);
    this.marks[row + 1] = at + end - start;
  }

  setFirstByte(row: number, byte: number): void {
    this.bytes[this.marks[row] ?? 0] = byte;
  }

  take(rows: number): Texts {
    const marks = this.marks.slice(0, rows + 1);
    const length = marks[rows] ?? 0;
    return {
      bytes: new Uint8Array(this.bytes.fill(0, length, length + SPARE_BYTES).subarray(0, length + SPARE_BYTES)),
      marks,
    };
  }

  /** Gives the place of the row's value. */
  private reserve(row: number, length: number): number {
    const at = this.marks[row] ?? 0;
    if (at + length + SPARE_BYTES > this.bytes.length) {
      const larger = Buffer.alloc(2 * (at + length + SPARE_BYTES));
      this.bytes.copy(larger);
      this.bytes = larger;
      this.words = new DataView(larger.buffer);
    }
    return at;
  }
}
