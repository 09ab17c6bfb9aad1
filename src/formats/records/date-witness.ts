import { CHUNK_BYTES, type Chunks, MAX_HELD_BYTES, readAhead } from "../../sources/bytes.js";
import { dateOrderOf } from "../columns/values.js";

const DATED_MEMBER = /"([^"]{1,100})": ?"(\d\d?[/-]\d\d?[/-]\d\d[^"]{0,30})"/;

/**
 * A log that begins on 01/11 mostly reaches 13/11. Where the first record has such a date, this reads ahead for a line
 * that settles the order, or else one that shows it to be unsettled, for detection to see beside the first lines.
 */
export async function findDateWitness(head: Buffer, source: Chunks): Promise<{ witness?: string; chunks: Chunks }> {
  const key = head[0] === 0x7b ? DATED_MEMBER.exec(head.toString("latin1", 0, head.indexOf("\n")))?.[1] : undefined;
  if (key === undefined) return { chunks: source };

  const members = new RegExp(DATED_MEMBER, "g");
  let witness: string | undefined;
  let unfinished = "";
  function settles(chunk: Buffer): boolean {
    const lines = (unfinished + chunk.toString("latin1")).split("\n");
    unfinished = (lines.pop() ?? "").slice(-CHUNK_BYTES);
    return lines.some((line) => {
      const order = dateOrderOf([...line.matchAll(members)].find((member) => member[1] === key)?.[2]);
      if (order !== undefined) witness = line;
      return order !== undefined && order !== "ambiguous";
    });
  }
  const { chunks } = await readAhead(source, (chunk, size) => settles(chunk) || size > MAX_HELD_BYTES);
  return { witness, chunks };
}
