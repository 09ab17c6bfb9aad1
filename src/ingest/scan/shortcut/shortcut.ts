import type { Entry, Layout } from "../../../formats/entry.js";
import { type Agent, type Judge, type Judgement, VERDICT } from "../../judge.js";
import type { Haystack } from "../search.js";
import { CloudflareLine } from "./cloudflare-line.js";
import { CombinedLine } from "./combined-line.js";
import type { CutLine } from "./cut-line.js";
import { Memo } from "./memo.js";

/** A parsed request that stands for every line that differs from it only in the fields of a `CutLine`. */
export interface Model {
  entry: Entry;
  agent: Agent;
  /** Its kinds, unverified and verified, once they are known. */
  kinds: (string | undefined)[];
}

/** A peer, and how a request from it was judged. */
interface Peer {
  address: string;
  forwardedFor: string | null;
  judgement: Judgement;
}

const LINES: Record<string, new (haystack: Haystack) => CutLine> = {
  combined: CombinedLine,
  cloudflare: CloudflareLine,
};

/** After so many misses, the shortcut is kept only while it spares more lines than it misses. */
const TRIAL_MISSES = 10_000;

/**
 * Spares the parser most lines of the commonest formats, where making strings is most of the cost. It knows a peer or
 * the rest of a line only from an earlier line, and only if the parser read from that line the same fields as it cut.
 */
export class Shortcut {
  private readonly peers: Memo<Peer>;
  private readonly models: Memo<Model>;
  private credit = TRIAL_MISSES;

  private constructor(
    readonly line: CutLine,
    private readonly judge: Judge,
  ) {
    this.peers = new Memo(line.haystack);
    this.models = new Memo(line.haystack);
  }

  static for(layout: Layout, haystack: Haystack, judge: Judge): Shortcut | undefined {
    const Line = layout.isRearranged ? undefined : LINES[layout.format];
    return Line && new Shortcut(new Line(haystack), judge);
  }

  /** The model's entry is given this line's peer, times and size. Its URL, referer and id are in `line`. */
  recall(start: number, end: number): { model: Model; judgement: Judgement } | undefined {
    const { line } = this;
    if (this.credit <= 0 || !line.cut(start, end)) return undefined;
    const model = this.models.get();
    line.haystack.fold(0, line.peerStart, line.peerEnd);
    const peer = this.peers.get();
    if (model === undefined || peer === undefined || !line.setTimes(model.entry)) return undefined;
    this.credit++;
    const { entry, agent } = model;
    entry.peer = peer.address;
    entry.bytes = line.size;
    const { ip, verifiedUntil = 0 } = peer.judgement;
    const isJudgedAlike = agent.class === peer.judgement.agent.class && entry.forwardedFor === peer.forwardedFor;
    const isVerified = isJudgedAlike && entry.time < verifiedUntil;
    const judgement = isVerified ? { agent, ip, verdict: VERDICT.verified } : this.judge(entry);
    return judgement && { model, judgement };
  }

  /** Takes what the parser made of a line that could not be recalled. */
  learn(start: number, end: number, entry: Entry, judgement: Judgement): void {
    const { line } = this;
    if (--this.credit <= 0 || !line.cut(start, end) || !line.agrees(entry)) return;
    if (this.models.get() === undefined) this.models.set({ entry, agent: judgement.agent, kinds: [] });
    line.haystack.fold(0, line.peerStart, line.peerEnd);
    this.peers.set({ address: entry.peer ?? "", forwardedFor: entry.forwardedFor, judgement });
    line.learn?.(entry);
  }
}
