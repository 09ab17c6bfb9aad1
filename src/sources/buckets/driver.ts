import type { Readable } from "node:stream";

export interface BucketObject {
  key: string;
  size: number;
  /** Changes whenever the content does: an ETag, or Google's generation. */
  version: string;
  /** Epoch milliseconds. */
  modified: number;
}

export interface Download {
  body: Readable;
  version: string | undefined;
  /** False when the server sent the whole object, whatever range was asked for. */
  isPartial: boolean;
}

/** One cloud's requests, each tried once. Retrying, resuming and time limits are the same for all, in bucket.ts. */
export interface Driver {
  /** What to check when the cloud refuses us. */
  credentialsAdvice: string;
  /** How to agree to the charges of a requester-pays bucket, in clouds that have those. */
  requesterPaysAdvice?: string;
  page(
    prefix: string,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<{ objects: BucketObject[]; next?: string }>;
  /** `end` is exclusive, and the object's end if left out. */
  download(key: string, start: number, end: number | undefined, signal: AbortSignal): Promise<Download>;
  upload(key: string, body: Buffer, signal: AbortSignal): Promise<unknown>;
  delete(key: string, signal: AbortSignal): Promise<unknown>;
}

export function rangeHeader(start: number, end: number | undefined): string | undefined {
  if (start === 0 && end === undefined) return undefined;
  return `bytes=${start}-${end === undefined ? "" : end - 1}`;
}
