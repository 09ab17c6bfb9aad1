import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { Header } from "tar";
import { Failure } from "../../src/errors.js";
import { packageFile } from "../../src/package-files.js";
import { EndsEarly, type Log } from "../../src/sources/input.js";
import { type ListOptions, listInputs } from "../../src/sources/list.js";
import { scratch } from "../support/cli.js";

export const NOW = Date.parse("2026-11-10T12:00:00Z");

/** What lines.bz2 and lines.zst hold. */
export const LINES = Array.from({ length: 30_000 }, (_, index) => `line ${index + 1}\n`).join("");

export function fixture(name: string): Buffer {
  return readFileSync(packageFile(`test/fixtures/sources/${name}`));
}

export interface Read {
  name: string;
  text?: string;
  error?: string;
  /** Whether the text before the error may be kept. */
  isSound?: boolean;
}

export async function readLog({ name, chunks }: Log): Promise<Read> {
  const parts: Buffer[] = [];
  try {
    for await (const chunk of chunks) parts.push(chunk);
    return { name, text: Buffer.concat(parts).toString() };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { name, text: Buffer.concat(parts).toString(), error: error.message, isSound: error instanceof EndsEarly };
  }
}

export async function list(spec: string, options: Partial<ListOptions> = {}) {
  const inputs = [];
  for await (const input of listInputs(spec, { now: NOW, ...options })) inputs.push(input);
  return inputs;
}

export async function readAll(spec: string, options: Partial<ListOptions> = {}): Promise<Read[]> {
  const reads: Read[] = [];
  for (const input of await list(spec, options)) {
    if ("error" in input) reads.push(input);
    else for await (const log of input.logs(() => {})) reads.push(await readLog(log));
  }
  return reads;
}

export function save(data: Buffer | string, name = "input"): string {
  const path = join(scratch(), name);
  writeFileSync(path, data);
  return path;
}

type Files = Record<string, string | Buffer>;

export async function zip(files: Files, options = {}): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, data] of Object.entries(files)) {
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(data))));
  }
  return Buffer.from(await writer.close());
}

export function tar(files: Files): Buffer {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    const data = Buffer.from(text);
    const header = Buffer.alloc(512);
    new Header({ path, size: data.length, type: "File" }).encode(header);
    return [header, data, Buffer.alloc(-data.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function flipped(data: Buffer, offset: number): Buffer {
  const copy = Buffer.from(data);
  copy[offset] ^= 4;
  return copy;
}

/** Set FUZZ_RUNS for a long run with a new seed. */
export const FUZZ = process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 150, seed: 1 };

export function pieces(data: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.ceil(data.length / size) }, (_, index) =>
    data.subarray(index * size, (index + 1) * size),
  );
}
