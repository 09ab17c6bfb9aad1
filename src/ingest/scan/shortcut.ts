import { isIP } from "node:net";
import type { Entry } from "../../formats/entry.js";
import { CombinedLine } from "./combined-line.js";
import type { Haystack } from "./search.js";

/** A parsed request that stands for every line that differs from it only in peer, time, URL, size and referer. */
export interface Model {
  entry: Entry;
  /** Its kinds, unverified and verified, once they are known. */
  kinds: (string | undefined)[];
}

const MAX_REMEMBERED = 20_000;
/** After so many lessons, the shortcut is kept only while it spares more lines than it costs. */
const TRIAL_LESSONS = 5000;

/** Values by the haystack's current fingerprint. */
class Memo<T> {
  private readonly known = new Map<number, { check: number; value: T }>();

  constructor(private readonly haystack: Haystack) {}

  get(): T | undefined {
    const found = this.known.get(this.haystack.fingerprint(0));
    return found !== undefined && found.check === this.haystack.fingerprint(1) ? found.value : undefined;
  }

  set(value: T): void {
    if (this.known.size >= MAX_REMEMBERED) this.known.clear();
    this.known.set(this.haystack.fingerprint(0), { check: this.haystack.fingerprint(1), value });
  }
}

/**
 * Spares the parser most lines of a combined log, where making strings is most of the cost. It interprets nothing by
 * itself: it knows a peer, a day or the rest of a line only from an earlier line on which the parser agreed with it.
 */
export class Shortcut {
  readonly line: CombinedLine;
  private readonly peers: Memo<string>;
  private readonly midnights: Memo<number>;
  private readonly models: Memo<Model>;
  private isSplit = false;
  private lessons = 0;
  private hits = 0;

  constructor(private readonly haystack: Haystack) {
    this.line = new CombinedLine(haystack);
    this.peers = new Memo(haystack);
    this.midnights = new Memo(haystack);
    this.models = new Memo(haystack);
  }

  /** The line's model, with this line's peer, time and size in its entry. The URL and referer are in `line`. */
  recall(start: number, end: number): Model | undefined {
    const { line } = this;
    this.isSplit = this.lessons < TRIAL_LESSONS + this.hits && line.split(start, end);
    if (!this.isSplit) return undefined;
    line.foldRest();
    const model = this.models.get();
    line.foldPeer();
    const peer = this.peers.get();
    line.foldDay();
    const midnight = this.midnights.get();
    if (model === undefined || peer === undefined || midnight === undefined) return undefined;
    this.hits++;
    model.entry.peer = peer;
    model.entry.time = midnight + line.timeOfDay;
    model.entry.bytes = line.size;
    return model;
  }

  /** Takes what the parser made of the line that `recall` has just failed on. */
  learn(entry: Entry): void {
    if (!this.isSplit) return;
    this.lessons++;
    const { line, haystack } = this;
    const peer = haystack.text(line.peerStart, line.peerEnd);
    const agrees =
      entry.peer === peer &&
      isIP(peer) !== 0 &&
      entry.path === haystack.text(line.pathStart, line.pathEnd) &&
      (entry.query ?? "") === haystack.text(line.queryStart, line.urlEnd) &&
      (entry.referer ?? "") === haystack.text(line.refererStart, line.refererEnd) &&
      entry.bytes === line.size;
    if (!agrees) return;
    line.foldPeer();
    this.peers.set(peer);
    line.foldDay();
    this.midnights.set(entry.time - line.timeOfDay);
    line.foldRest();
    if (this.models.get() === undefined) this.models.set({ entry, kinds: [] });
  }
}
