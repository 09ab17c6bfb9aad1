// Readies the pieces that are in memory for another thread.
import { inflatedSizes } from "../../sources/small-gzip.js";
import { type PieceToScan, TASK_BYTES } from "../piece.js";

interface Packed {
  pieces: PieceToScan[];
  /** Holds the copies. */
  buffer?: ArrayBuffer;
  /** The memory that this thread gives up. */
  handedOver: ArrayBuffer[];
}

function partsOf({ content }: PieceToScan): Uint8Array[] {
  return Array.isArray(content) ? content : [];
}

/** The inflated files that lie wholly in these pieces, so that nothing is left to read from them here. */
function wholeFilesIn(pieces: PieceToScan[]): ArrayBuffer[] {
  const held = new Map<ArrayBufferLike, number>();
  for (const { buffer, length } of pieces.flatMap(partsOf)) held.set(buffer, (held.get(buffer) ?? 0) + length);
  return [...held.keys()].filter((buffer): buffer is ArrayBuffer => inflatedSizes.get(buffer) === held.get(buffer));
}

/** Whole files go as they are. The rest is copied into one buffer, a spare one if possible: fresh memory is slow to touch. */
export function pack(pieces: PieceToScan[], spares: ArrayBuffer[]): Packed {
  const files = wholeFilesIn(pieces);
  const isCopied = (piece: PieceToScan): boolean =>
    partsOf(piece).some(({ buffer }) => !files.includes(buffer as ArrayBuffer));
  const length = pieces.filter(isCopied).reduce((sum, piece) => sum + piece.length, 0);
  if (length === 0) return { pieces, handedOver: files };
  const spare = spares.pop();
  const buffer = spare !== undefined && spare.byteLength >= length ? spare : new ArrayBuffer(length + TASK_BYTES);
  const bytes = new Uint8Array(buffer);
  let filled = 0;
  const packed = pieces.map((piece) => {
    if (!isCopied(piece)) return piece;
    for (const part of partsOf(piece)) {
      bytes.set(part, filled);
      filled += part.length;
    }
    return { ...piece, content: [bytes.subarray(filled - piece.length, filled)] };
  });
  return { pieces: packed, buffer, handedOver: [...files, buffer] };
}
