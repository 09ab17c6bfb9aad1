// Container runtimes cut a long line into pieces, each with its own wrapper. Parsers see lines singly, so join them first.
import { CRI_PREFIX } from "./wrappers.js";

const DOCKER_LINE = /^(\{"log":")((?:[^"\\]|\\.)*)","stream":"(\w+)"/;
const DOCKER_LINE_END = /(?<!\\)(?:\\\\)*\\n$/;

/** Past this the pieces are passed on as they are, to be refused as an overlong line. */
const MAX_JOINED_BYTES = 2 * 1024 * 1024;

/** Whether a log that starts so may hold pieces. Other collectors write Docker's keys but end no line with `\n`. */
export function mayHavePartialLines(start: string): boolean {
  return CRI_PREFIX.test(start) || (start.startsWith('{"log":"') && start.includes('\\n","stream":"'));
}

function pieceOf(line: string): { stream: string; prefix: string; part: string | undefined } | undefined {
  const [prefix, stream = "", tag] = CRI_PREFIX.exec(line) ?? [];
  if (prefix !== undefined)
    return { stream, prefix, part: tag === "P" ? line.slice(prefix.length).replace(/\r$/, "") : undefined };
  const docker = DOCKER_LINE.exec(line);
  if (docker === null) return undefined;
  const [, start = "", text = "", name = ""] = docker;
  return { stream: name, prefix: start, part: DOCKER_LINE_END.test(text.slice(-100)) ? undefined : text };
}

/** Pieces whose end has not been written are held back, so a log that grows gives the same bytes and then more. */
export async function* joinPartialLines(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const waiting = new Map<string, string>();

  function join(line: string, ending: string): string {
    const piece = pieceOf(line);
    if (piece === undefined) return line + ending;
    const before = waiting.get(piece.stream) ?? "";
    if (piece.part !== undefined && before.length < MAX_JOINED_BYTES) {
      waiting.set(piece.stream, before + piece.part);
      return "";
    }
    waiting.delete(piece.stream);
    return piece.prefix + before + line.slice(piece.prefix.length) + ending;
  }

  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk.toString("latin1")).split("\n");
    rest = lines.pop() ?? "";
    let joined = lines.map((line) => join(line, "\n")).join("");
    if (rest.length > MAX_JOINED_BYTES) [joined, rest] = [joined + rest, ""];
    if (joined !== "") yield Buffer.from(joined, "latin1");
  }
  const last = join(rest, "");
  if (last !== "") yield Buffer.from(last, "latin1");
}
