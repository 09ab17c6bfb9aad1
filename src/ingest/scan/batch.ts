import type { Entry } from "../../formats/entry.js";
import { SECOND } from "../../time.js";
import { type Judgement, VERDICT } from "../judge.js";
import { TextHash } from "../keys.js";
import { type Batch, type LineKey, NUMBER_COLUMNS } from "../piece.js";
import { KindCache, type Origin } from "./kinds.js";

const WIDTH = NUMBER_COLUMNS.length;

/** Collects requests into batches, one after another. */
export class BatchBuilder {
  rows = 0;
  /** Row by row until `finish`. */
  private numbers = new Float64Array(1024 * WIDTH);
  private ips: string[] = [];
  private paths: string[] = [];
  private queries: string[] = [];
  private referers: string[] = [];
  private locations: string[] = [];
  private kinds = new Map<string, number>();
  private readonly kindCache = new KindCache();
  private readonly hash = new TextHash();

  add(key: LineKey, origin: Origin, entry: Entry, path: string, { agent, ip, verdict }: Judgement): void {
    const kind = this.kindCache.kindOf(origin, entry, path, agent, verdict === VERDICT.verified);
    let kindIndex = this.kinds.get(kind);
    if (kindIndex === undefined) {
      kindIndex = this.kinds.size;
      this.kinds.set(kind, kindIndex);
    }

    const at = this.rows++ * WIDTH;
    if (at === this.numbers.length) {
      const larger = new Float64Array(at * 2);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers, hash } = this;
    hash
      .reset()
      .add(entry.host ?? origin.host ?? "")
      .add(path)
      .add(entry.query ?? "");
    numbers[at] = key.read_id;
    numbers[at + 1] = key.line_offset;
    numbers[at + 2] = key.line_hash;
    numbers[at + 3] = entry.time;
    numbers[at + 4] = kindIndex;
    numbers[at + 5] = verdict;
    numbers[at + 6] = hash.high;
    numbers[at + 7] = hash.low >>> 0;
    numbers[at + 8] = entry.bytes ?? -1;
    numbers[at + 9] = entry.durationMs ?? -1;
    // Whole seconds, because CloudFront can log one request in two formats, only one of them with milliseconds.
    numbers[at + 10] =
      entry.requestId === null
        ? -1
        : hash
            .add(origin.layer)
            .add(entry.requestId)
            .add(String(Math.floor(entry.time / SECOND))).key53;

    this.ips.push(ip ?? "");
    this.paths.push(path);
    this.queries.push(entry.query ?? "");
    this.referers.push(entry.referer ?? "");
    this.locations.push(entry.location ?? "");
  }

  finish(): Batch {
    const { rows, numbers } = this;
    const columns = new Float64Array(rows * WIDTH);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < WIDTH; column++) columns[column * rows + row] = numbers[row * WIDTH + column] ?? 0;
    }
    const texts = [this.ips, this.paths, this.queries, this.referers, this.locations].map(joinColumn);
    const batch = { rows, numbers: columns, texts, kinds: [...this.kinds.keys()] };
    this.rows = 0;
    this.kinds.clear();
    return batch;
  }
}

function joinColumn(values: string[]): string {
  // A parser should never let a newline through, but one that did would shift every later row.
  const clean = values.some((value) => value.includes("\n"))
    ? values.map((value) => value.replaceAll("\n", "%0A"))
    : values;
  const text = clean.join("\n");
  values.length = 0;
  return text;
}
