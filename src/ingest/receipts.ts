import { messageOf } from "../errors.js";
import type { Layout } from "../formats/entry.js";
import { listOf } from "../wording.js";

/** What became of one log. */
export interface Receipt {
  name: string;
  layout: Pick<Layout, "warnings" | "missing"> | null;
  /** Crawlers' lines found, whether or not they were stored already. */
  rows: number;
  /** Only its end was read. */
  resumed: boolean;
  /** Its last line is half written. */
  waiting: boolean;
  /** The crawlers' records that its format leaves out, by the reason. */
  dropped?: Map<string, number>;
  error?: string;
}

export interface FailedFile {
  file: string;
  error: string;
}

const NO_REFERERS =
  "it logs no referer, so only the visits whose link an assistant tagged can be counted; add that field";

/** How many files a warning names. */
export const MAX_NAMES = 3;
/** A reason can be a value from the log. */
const MAX_REASONS = 50;

/** Adds to the counts by reason. */
export function addDropped(counts: Map<string, number>, more: Iterable<[why: string, count: number]>): void {
  for (const [why, count] of more) {
    const name = counts.has(why) || counts.size < MAX_REASONS ? why : "other";
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
}

/** Keeps account of the logs in one ingest. */
export class Receipts {
  /** Inputs that were passed over because of their stamps. */
  unchanged = 0;
  /** Some log was read for its visits. */
  hasVisits = false;
  private readonly logs = new Set<Receipt>();

  begin(name: string, layout: Layout | null): Receipt {
    const kept = layout && { warnings: layout.warnings, missing: layout.missing };
    const log = { name, layout: kept, rows: 0, resumed: false, waiting: false };
    this.logs.add(log);
    return log;
  }

  warn({ layout }: Receipt, warnings: string[]): void {
    if (layout !== null) layout.warnings = [...new Set([...layout.warnings, ...warnings])];
  }

  countVisits(log: Receipt): void {
    this.hasVisits = true;
    if (log.layout?.missing.includes("referer")) this.warn(log, [NO_REFERERS]);
  }

  drop(log: Receipt, counts: Map<string, number>): void {
    log.dropped ??= new Map();
    addDropped(log.dropped, counts);
  }

  fail(log: Receipt, error: unknown): void {
    log.error ??= messageOf(error);
  }

  withdraw(log: Receipt): void {
    this.logs.delete(log);
  }

  get files(): number {
    return this.logs.size + this.unchanged;
  }

  failures(): FailedFile[] {
    return [...this.logs].flatMap(({ name, error }) => (error === undefined ? [] : [{ file: name, error }]));
  }

  /** The records that were left out, the commonest reason first, and the logs that had any. */
  dropped(): { counts: [why: string, count: number][]; names: string[] } {
    const logs = [...this.logs].filter((log) => log.dropped !== undefined);
    const counts = new Map<string, number>();
    for (const { dropped = [] } of logs) addDropped(counts, dropped);
    return { counts: [...counts].sort((a, b) => b[1] - a[1]), names: logs.map((log) => log.name) };
  }

  /** Each thing worth saying once, with the logs that it is true of. */
  warnings(): string[] {
    const namesByText = new Map<string, string[]>();
    const note = (text: string, name: string): void => {
      namesByText
        .set(text, namesByText.get(text) ?? [])
        .get(text)
        ?.push(name);
    };
    for (const { name, layout, rows, resumed, waiting, dropped, error } of this.logs) {
      if (error !== undefined) continue;
      for (const text of layout?.warnings ?? []) note(text, name);
      if (waiting) note("the last line is incomplete, and will be read once it is whole", name);
      else if (layout === null) note("no requests at all", name);
      else if (rows > 0 || resumed || dropped !== undefined) continue;
      else if (layout.missing.includes("user_agent")) note("none of its client addresses is in Google's ranges", name);
      else note("no requests from Googlebot or any other Google crawler", name);
    }
    return [...namesByText].map(([text, names]) => `${listOf(names, MAX_NAMES)}: ${text}`);
  }
}
