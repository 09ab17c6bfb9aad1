import type { ReadOptions } from "../config/config.js";
import { type Crawler, identifyCrawler } from "../crawlers/catalogue.js";
import { createClientResolver } from "../crawlers/client.js";
import { cacheByText } from "../crawlers/text-cache.js";
import type { Verifier } from "../crawlers/verifier.js";
import type { Entry } from "../formats/entry.js";

/** As stored. Both `notAClient` and `noList` are shown as unknown, but newer ranges can settle only the second. */
export const VERDICT = { notAClient: 0, verified: 1, spoofed: 2, noList: 3 } as const;

export function verdictAt(time: number, verifiedUntil: number | undefined): number {
  if (verifiedUntil === undefined) return VERDICT.noList;
  return time < verifiedUntil ? VERDICT.verified : VERDICT.spoofed;
}

export interface Agent extends Crawler {
  userAgent: string | null;
}

export interface Judgement {
  agent: Agent;
  ip: string | null;
  verdict: number;
  /** Requests that differ from this one only by their time are verified before then. */
  verifiedUntil?: number;
}

/** Says who made a request, or undefined if it was no crawler that we keep. */
export type Judge = (entry: Entry) => Judgement | undefined;

export function createJudge(options: ReadOptions, verifier: Verifier, logHasAgents: boolean): Judge {
  const resolveClient = createClientResolver(options.trustProxy ?? []);
  const unnamedAgents = new Map<string, Agent>();

  const agentNamed = cacheByText((userAgent): Agent | null => {
    const crawler = identifyCrawler(userAgent, options);
    return crawler === undefined ? null : { ...crawler, userAgent };
  });

  function byAddress(entry: Entry): Judgement | undefined {
    const { ip, judgeable } = resolveClient(entry.peer, entry.forwardedFor);
    if (ip === null || !judgeable) return undefined;
    const crawlerClass = verifier.classOf(ip);
    if (crawlerClass === undefined || !(entry.time < (verifier.verifiedUntil(ip, crawlerClass) ?? 0))) return undefined;
    const agent = unnamedAgents.get(crawlerClass) ?? {
      name: null,
      class: crawlerClass,
      agentType: null,
      userAgent: null,
    };
    unnamedAgents.set(crawlerClass, agent);
    return { agent, ip, verdict: VERDICT.verified };
  }

  return (entry) => {
    if (entry.userAgent === undefined && !logHasAgents) return byAddress(entry);
    const agent = entry.userAgent ? agentNamed(entry.userAgent) : null;
    if (agent === null) return undefined;
    const { ip, judgeable } = resolveClient(entry.peer, entry.forwardedFor);
    if (ip === null || !judgeable) return { agent, ip, verdict: VERDICT.notAClient };
    const verifiedUntil = verifier.verifiedUntil(ip, agent.class);
    return { agent, ip, verdict: verdictAt(entry.time, verifiedUntil), verifiedUntil };
  };
}
