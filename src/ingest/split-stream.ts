import { MAX_LINE_BYTES, type Piece } from "./piece.js";

const NEWLINE = 0x0a;
const PIECE_BYTES = 1024 * 1024;

/** Enough of an overlong line's end for the scanner to see that it is one, or to find a line behind a run of NULs. */
export const KEPT_TAIL_BYTES = MAX_LINE_BYTES + 2;

type State = Pick<Piece, "header" | "cut">;

/** Cuts a piece wherever a header line changes how the lines after it are read. */
function* cutAtHeaders(bytes: Buffer, offset: number, prefix: string, state: State): Iterable<Piece> {
  let start = 0;
  for (let at = bytes.indexOf(prefix); at >= 0; at = bytes.indexOf(prefix, at + 1)) {
    const before = bytes.toString("latin1", bytes.lastIndexOf(NEWLINE, at) + 1, at);
    const end = bytes.indexOf(NEWLINE, at);
    if (end < 0 || !/^\0*(\xef\xbb\xbf)?$/.test(before)) continue;
    const header = bytes.toString("latin1", at, end).trimEnd();
    if (header === state.header) continue;
    if (at > start)
      yield { offset: offset + start, length: at - start, content: [bytes.subarray(start, at)], ...state };
    state.header = header;
    start = at;
  }
  yield { offset: offset + start, length: bytes.length - start, content: [bytes.subarray(start)], ...state };
}

/**
 * Cuts a stream into pieces of whole lines. What follows the last newline comes as an open piece, unless the stream
 * fails, in which case it cannot be whole.
 */
export async function* splitStream(chunks: AsyncIterable<Buffer>, headerPrefix?: string): AsyncIterable<Piece> {
  const state: State = {};
  let offset = 0;
  let carried: Buffer[] = [];
  let carriedLength = 0;

  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const most = chunk.subarray(start, start + PIECE_BYTES);
      const end = most.lastIndexOf(NEWLINE) + 1;
      // A line that goes on in the same chunk starts the next piece, which then need not be joined from two parts.
      const part = end > 0 && start + most.length < chunk.length ? most.subarray(0, end) : most;
      // Taken now, since the memory may have gone to another thread once its last piece has been given.
      const rest = part.subarray(end);
      start += part.length;
      if (end > 0) {
        const content = [...carried, part.subarray(0, end)];
        const length = carriedLength + end;
        if (headerPrefix === undefined) yield { offset, length, content, ...state };
        else
          yield* cutAtHeaders(
            carried.length > 0 ? Buffer.concat(content) : part.subarray(0, end),
            offset,
            headerPrefix,
            state,
          );
        offset += length;
        carried = [];
        carriedLength = 0;
        state.cut = false;
      }
      if (rest.length > 0) carried.push(rest);
      carriedLength += rest.length;
      for (let first = carried[0]; first && carriedLength - first.length >= KEPT_TAIL_BYTES; first = carried[0]) {
        carried.shift();
        carriedLength -= first.length;
        offset += first.length;
        state.cut = true;
      }
    }
  }
  if (carriedLength > 0) yield { offset, length: carriedLength, content: carried, open: true, ...state };
}
