// Text is UTF-8, unless a byte-order mark says UTF-16, as it does in files from PowerShell and Excel.
import type { Chunks } from "./bytes.js";

/** A whole file's text, without the mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString("hex");
  return new TextDecoder(mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8").decode(bytes);
}

/** Half a character at the end is held back, so a log that grows gives the same bytes and then more. */
export async function* toUtf8(source: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
