import { Failure } from "../errors.js";
import { type Member, tarMembers, zipMembers } from "./archives.js";
import { Budget, decodeWithinLimit, MEMBER_BYTES } from "./budget.js";
import { type Chunks, chunksOf, counted, gather, inMemory, MAX_HELD_BYTES, peek } from "./bytes.js";
import { EndsEarly, type Log } from "./input.js";
import { isLitter } from "./litter.js";
import { MAGIC_BYTES, wrappingOf } from "./magic.js";
import { gunzipWhole } from "./small-gzip.js";

/** Layers of compression and archiving. Gzipped logs in a tar.gz in a zip have four. */
const MAX_NESTING = 8;

interface Place {
  budget: Budget;
  depth: number;
  /** What the archives further out keep in memory. */
  heldBytes: number;
  onBytesRead(count: number): void;
  /** Reads these bytes a second time, where that is possible and they are checked only at their end. */
  reread?(): Chunks;
  /** From `gunzipAhead`. */
  inflating?: Promise<Buffer | undefined>;
}

/** The logs inside an input's stored bytes. What cannot be opened becomes a log whose chunks throw the reason. */
export function unpack(
  stored: Log,
  onBytesRead: (count: number) => void,
  inflating?: Place["inflating"],
): AsyncIterable<Log> {
  const budget = new Budget(stored.seekable?.size);
  function count(bytes: number): void {
    budget.earn(bytes);
    onBytesRead(bytes);
  }
  return open(
    { ...stored, chunks: counted(stored.chunks, count) },
    { budget, depth: 0, heldBytes: 0, onBytesRead: count, inflating },
  );
}

async function* open(content: Log, place: Place): AsyncIterable<Log> {
  const { name, seekable } = content;
  const { head, chunks, close } = await peek(content.chunks, MAGIC_BYTES);
  const wrapping = wrappingOf(head);
  const inside = { ...place, depth: place.depth + 1, reread: undefined, inflating: undefined };
  try {
    if (!wrapping) yield { name, chunks, seekable };
    else if (inside.depth > MAX_NESTING) {
      throw new Failure(
        `it passes the limit on nesting (${MAX_NESTING} layers of archives and compression); unpack it first`,
      );
    } else if (wrapping.decode) {
      const { decode } = wrapping;
      const whole = head.length === seekable?.size ? await (place.inflating ?? gunzipWhole(head)) : undefined;
      const decoded = place.budget.meter(whole ? chunksOf(whole) : decodeWithinLimit(chunks, decode));
      const reread = seekable && !whole ? () => decodeWithinLimit(seekable.read(0, seekable.size), decode) : undefined;
      yield* open({ name, chunks: decoded }, { ...inside, reread });
    } else if (wrapping.name === "tar") {
      if (place.reread) await checkWhole(place.reread());
      yield* openMembers(name, tarMembers(chunks), inside);
    } else if (seekable) {
      await close();
      const read = (start: number, end: number): Chunks => counted(seekable.read(start, end), place.onBytesRead);
      yield* openMembers(name, zipMembers({ size: seekable.size, read }, place.budget), inside);
    } else {
      const zip = await gather(chunks, MAX_HELD_BYTES - place.heldBytes);
      yield* openMembers(name, zipMembers(inMemory(zip), place.budget), {
        ...inside,
        heldBytes: place.heldBytes + zip.length,
      });
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    yield { name, chunks: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) } };
  } finally {
    await close();
  }
}

async function* openMembers(archive: string, members: AsyncIterable<Member>, place: Place): AsyncIterable<Log> {
  let isEmpty = true;
  for await (const { path, chunks } of members) {
    place.budget.spend(MEMBER_BYTES);
    const parts = path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
    // A hidden folder may be only the place that the logs were packed from, such as .local/logs.
    if (parts.includes("__MACOSX") || parts.includes(".git") || isLitter(parts.at(-1) ?? "")) continue;
    isEmpty = false;
    yield* open({ name: `${archive}/${parts.join("/")}`, chunks }, place);
  }
  if (isEmpty) throw new Failure("the archive holds no files");
}

/** A tar.gz has one checksum, after its last member: too late for members that were already stored with wrong lines. */
async function checkWhole(chunks: Chunks): Promise<void> {
  try {
    for await (const _ of chunks);
  } catch (error) {
    if (!(error instanceof EndsEarly)) throw error;
  }
}
