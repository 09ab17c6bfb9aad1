// Opens the files that are joined to the logs: local ones, a bucket's, or a URL's, packed or not.
import { isUrl, publicUrl } from "../../crawlers/range-files.js";
import { Failure, messageOf } from "../../errors.js";
import type { Chunks } from "../../sources/bytes.js";
import type { Log } from "../../sources/input.js";
import { listInputs } from "../../sources/list.js";
import { unpack } from "../../sources/unpack.js";
import { MINUTE } from "../../time.js";
import { countOf, formatBytes } from "../../wording.js";

const DOWNLOAD_TIMEOUT_MS = 2 * MINUTE;

/** Parsers get text in pieces no longer than this, so that they can be stopped in time. */
const PIECE_BYTES = 1 << 16;

export interface Messages {
  /** What the user should know. */
  notes: string[];
  /** What could not be read. The rest was. */
  problems: string[];
}

/** What could not be used in the files that were read. */
export class Leftovers {
  #count = 0;
  #example: string | undefined;

  constructor(
    private readonly one: string,
    private readonly many?: string,
    private readonly advice?: string,
  ) {}

  add(text: string, file: string): void {
    this.#count++;
    this.#example ??= `"${text.slice(0, 80)}" in ${file}`;
  }

  notes(title: string): string[] {
    const what = `${countOf(this.#count, this.one, this.many)}, such as ${this.#example}`;
    return this.#count === 0 ? [] : [`The ${title} was read without ${what}${this.advice ? `; ${this.advice}` : ""}.`];
  }
}

export function badUrls(): Leftovers {
  return new Leftovers("entry that is no URL in UTF-8", "entries that are no URLs in UTF-8");
}

export function nameOf(location: string): string {
  return isUrl(location) ? publicUrl(location) : location;
}

export class HttpFailure extends Failure {
  constructor(readonly status: number) {
    super(`the server answered ${status}; check the URL, or save the file and name that`);
  }
}

async function* download(url: string): Chunks {
  try {
    const target = new URL(url);
    // A staging site's password is given in the URL, where fetch refuses it.
    const login = target.username && Buffer.from(decodeURIComponent(`${target.username}:${target.password}`));
    const headers = {
      "user-agent": "crawlwatch",
      ...(login && { authorization: `Basic ${login.toString("base64")}` }),
    };
    target.username = target.password = "";
    const response = await fetch(target, { headers, signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) {
      await response.body?.cancel();
      throw new HttpFailure(response.status);
    }
    for await (const chunk of response.body ?? []) yield Buffer.from(chunk);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Failure(`the download failed (${messageOf(cause)}); check the URL, or save the file and name that`);
  }
}

/** Every file at a path, folder, glob, archive or URL. One that cannot be opened throws the reason when it is read. */
export async function* openDocuments(location: string): AsyncIterable<Log> {
  if (isUrl(location)) return yield* unpack({ name: publicUrl(location), chunks: download(location) }, () => {});
  // The time only fills date placeholders, which these paths do not have.
  for await (const input of listInputs(location, { now: 0 })) {
    if ("logs" in input) yield* input.logs(() => {});
    else throw new Failure(input.error);
  }
}

/** UTF-8 bytes as text, refused past a limit. */
export async function* textOf(chunks: Chunks, limit: number): AsyncIterable<string> {
  const decoder = new TextDecoder();
  let size = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = chunk.subarray(start, start + PIECE_BYTES);
      size += piece.length;
      if (size > limit) throw new Failure(`it passes the limit of ${formatBytes(limit)} for one file; split it`);
      yield decoder.decode(piece, { stream: true });
    }
  }
}
