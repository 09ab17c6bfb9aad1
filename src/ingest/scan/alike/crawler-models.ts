import { isIPv4 } from "node:net";
import type { Entry } from "../../../formats/entry.js";
import { type Agent, type Judge, type Judgement, VERDICT } from "../../judge.js";
import type { CutLine } from "./cut-line.js";
import { Memo } from "./memo.js";
import type { Models } from "./models.js";

/** A crawler's request that stands for the lines like it. */
export interface CrawlerModel {
  entry: Entry;
  agent: Agent;
  /** Its kinds, unverified and verified, once they are known. */
  kinds: (string | undefined)[];
}

/** A peer with its forwarded chain, and how a request from it was judged. */
interface Peer {
  address: string | null;
  forwardedFor: string | null;
  judgement: Judgement;
}

/** Judges the crawlers' lines that have a model. */
export class CrawlerModels {
  readonly line: CutLine;
  private readonly peers: Memo<Peer>;

  constructor(
    private readonly models: Models<CrawlerModel>,
    private readonly judge: Judge,
  ) {
    this.line = models.line;
    this.peers = new Memo(this.line.haystack);
  }

  /** As `Models.find`, and the entry is given this line's peer and chain too. */
  recall(start: number, end: number): { model: CrawlerModel; judgement: Judgement } | undefined {
    const { line } = this;
    const model = this.models.find(start, end);
    if (model === undefined) return undefined;
    this.foldPeer();
    const { entry, agent } = model;
    const peer = this.peers.get() ?? this.meet(entry);
    if (peer === undefined) return undefined;
    entry.peer = peer.address;
    if (line.chainEnd > 0) entry.forwardedFor = peer.forwardedFor;
    const { ip, verifiedUntil = 0 } = peer.judgement;
    const isJudgedAlike = agent.class === peer.judgement.agent.class && entry.forwardedFor === peer.forwardedFor;
    const isVerified = isJudgedAlike && entry.time < verifiedUntil;
    const judgement = isVerified ? { agent, ip, verdict: VERDICT.verified } : this.judge(entry);
    // In a log without user agents, the address says which crawler it is.
    return judgement?.agent.class === agent.class ? { model, judgement } : undefined;
  }

  /** Takes what the parser made of the line that could not be recalled. */
  learn(start: number, end: number, text: string, entry: Entry, judgement: Judgement): void {
    if (!this.models.learn(start, end, text, { entry, agent: judgement.agent, kinds: [] })) return;
    this.foldPeer();
    this.peers.set({ address: entry.peer, forwardedFor: entry.forwardedFor, judgement });
  }

  /** Judges a new peer that is a bare IPv4 address. Any other may be read otherwise than it is written. */
  private meet(entry: Entry): Peer | undefined {
    const { haystack, peerStart, peerEnd, chainEnd } = this.line;
    const address = haystack.text(peerStart, peerEnd);
    if (chainEnd > 0 || !isIPv4(address)) return undefined;
    entry.peer = address;
    const judgement = this.judge(entry);
    const peer = judgement && { address, forwardedFor: entry.forwardedFor, judgement };
    if (peer !== undefined) this.peers.set(peer);
    return peer;
  }

  private foldPeer(): void {
    const { haystack, peerStart, peerEnd, chainStart, chainEnd } = this.line;
    haystack.fold(0, peerStart, peerEnd);
    if (chainEnd > 0) haystack.fold(1, chainStart, chainEnd);
  }
}
