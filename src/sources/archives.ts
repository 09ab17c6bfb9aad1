import type { FileEntry } from "@zip.js/zip.js";
import { Failure, messageOf } from "../errors.js";
import { type Budget, checkExpansion } from "./budget.js";
import { CHUNK_BYTES, type Chunks, gather, type Seekable } from "./bytes.js";
import { damaged, endsEarly } from "./compression.js";

/** A file in an archive. Finish with it before asking for the next. */
export interface Member {
  path: string;
  chunks: Chunks;
}

/** A spreadsheet is a zip file whose members are of no use one by one. A reader of workbooks takes it whole. */
export class IsSpreadsheet extends Failure {
  constructor(readonly zip: Seekable) {
    super("it is a spreadsheet; save the sheet as CSV and read that");
  }
}

export async function* zipMembers(zip: Seekable, budget: Budget): AsyncIterable<Member> {
  const { configure, Reader, ZipReader } = await import("@zip.js/zip.js");
  configure({ useWebWorkers: false, chunkSize: CHUNK_BYTES });
  const reader = new Reader(zip);
  reader.size = zip.size;
  // The library takes a view's whole underlying buffer in places, so it is given copies.
  reader.readUint8Array = async (start, length) => new Uint8Array(await gather(zip.read(start, start + length)));
  const entries = await new ZipReader(reader).getEntries().catch((error: unknown) => {
    throw error instanceof Failure ? error : damaged("zip", "its list of files, at the end, is missing or unreadable");
  });
  if (entries.some((entry) => entry.filename === "xl/workbook.xml" || entry.filename === "content.xml")) {
    throw new IsSpreadsheet(zip);
  }
  for (const entry of entries) if (!entry.directory) yield { path: entry.filename, chunks: budget.meter(unzip(entry)) };
}

async function* unzip(entry: FileEntry): Chunks {
  if (entry.encrypted) throw new Failure("it is protected by a password; unpack the zip file first");
  checkExpansion(entry.compressedSize, entry.uncompressedSize);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const output = readable.getReader();
  // A member that cannot be opened leaves the stream untouched, so its failure must end the wait for data.
  const failure = entry.getData(writable, { checkSignature: true }).then(
    () => undefined,
    async (error: unknown) => {
      await output.cancel().catch(() => {});
      return error;
    },
  );
  try {
    for (let next = await output.read(); !next.done; next = await output.read()) {
      yield Buffer.from(next.value.buffer, next.value.byteOffset, next.value.length);
    }
    if (await failure) throw await failure;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (!/method not supported/i.test(messageOf(error))) throw damaged("zip", messageOf(error));
    throw new Failure("its zip compression method is not supported; unpack the zip file first");
  } finally {
    await output.cancel().catch(() => {});
  }
}

type TarEvent = { path: string; size: number } | Buffer;

async function* tarEvents(source: Chunks): AsyncGenerator<TarEvent> {
  const { Parser } = await import("tar/parse");
  const events: TarEvent[] = [];
  let hasBadHeader = false;
  let isClosed = false;
  const parser = new Parser({
    filter: (_, entry) => "type" in entry && /^(Old|Contiguous)?File$/.test(entry.type),
    onReadEntry: (entry) => {
      isClosed = false;
      events.push({ path: entry.path, size: entry.size });
      entry.on("data", (data) => events.push(data));
    },
    // The parser goes on to the next sound header, so the other members are still read.
    onwarn: (code) => {
      hasBadHeader ||= code === "TAR_ENTRY_INVALID";
    },
  });
  parser.on("nullBlock", () => {
    isClosed = true;
  });
  for await (const chunk of source) {
    parser.write(chunk);
    yield* events.splice(0);
  }
  parser.end();
  yield* events;
  if (hasBadHeader) throw damaged("tar", "a member's header is unreadable");
  if (!isClosed) throw endsEarly("tar");
}

export async function* tarMembers(source: Chunks): AsyncIterable<Member> {
  const events = tarEvents(source);
  async function* body(size: number): Chunks {
    for (let left = size; left > 0; ) {
      const { value } = await events.next();
      if (!Buffer.isBuffer(value)) throw endsEarly("tar");
      left -= value.length;
      yield value;
    }
  }
  // Whatever the reader leaves of a member comes by here and is dropped.
  for await (const event of events) if (!Buffer.isBuffer(event)) yield { path: event.path, chunks: body(event.size) };
}
