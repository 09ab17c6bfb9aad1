import { Failure } from "../errors.js";
import type { Chunks } from "./bytes.js";
import { bunzip2, gunzip, unzstd } from "./compression.js";
import { toUtf8 } from "./text.js";

/** Enough of a file's start to tell what it is. */
export const MAGIC_BYTES = 512;

export interface Wrapping {
  name: string;
  /** Matched against the first bytes in hexadecimal. */
  magic: RegExp;
  /** Absent for archives, which hold many files. */
  decode?(source: Chunks): Chunks;
}

const WRAPPINGS: Wrapping[] = [
  { name: "gzip", magic: /^1f8b/, decode: gunzip },
  { name: "bzip2", magic: /^425a683[1-9](314159|177245)/, decode: bunzip2 },
  { name: "zstd", magic: /^(28b52ffd|5.2a4d18)/, decode: unzstd },
  { name: "zip", magic: /^504b(0304|0506|0708|3030)/ },
  { name: "tar", magic: /^.{514}7573746172(00|2020)/ },
  { name: "UTF-16LE", magic: /^fffe(?!0000)/, decode: (source) => toUtf8(source, "utf-16le") },
  { name: "UTF-16BE", magic: /^feff/, decode: (source) => toUtf8(source, "utf-16be") },
  { name: "xz, 7z, rar or lz4", magic: /^(fd377a585a00|377abcaf271c|526172211a07|04224d18)/, decode: refuse },
];

/** What the bytes are packed in. File names are not asked, because they are so often wrong. */
export function wrappingOf(head: Buffer): Wrapping | undefined {
  const start = head.toString("hex", 0, 264);
  return WRAPPINGS.find(({ magic }) => magic.test(start));
}

function refuse(): never {
  throw new Failure(
    "xz, 7z, rar and lz4 files are not supported; unpack it first, or pipe it in: xz -dc FILE | crawlwatch ingest -",
  );
}
