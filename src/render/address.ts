import type { DnsResult } from "../crawlers/dns.js";
import type { Explanation } from "../crawlers/explain.js";
import type { Block, Output, Tone } from "./output.js";

const TONES: Record<Explanation["verification"], Tone> = { verified: "good", spoofed: "critical", unknown: "warning" };

function dnsBlocks(explanation: Explanation, dns: DnsResult): Block[] {
  const blocks: Block[] = [
    { kind: "heading", level: 2, text: `DNS: ${dns.state.replace("-", " ")}` },
    { kind: "text", text: dns.summary },
  ];
  if (dns.state === "confirmed" && explanation.verification === "spoofed") {
    const text = "The lists decide the verdict, and DNS disagrees: they may be out of date or lack this crawler's.";
    blocks.push({ kind: "text", tone: "warning", text });
  }
  return blocks;
}

/** The result of `verify`. */
export function addressOutput(explanation: Explanation, dns: DnsResult | null): Output {
  const { lists, crawlers, ...verdict } = explanation;
  const fields: [string, string][] = [
    ["Prefix", verdict.prefix ?? ""],
    ["Used by", crawlers.join(", ")],
  ];
  const caveat = verdict.verification === verdict.googlebot ? "" : ", but not as Googlebot";
  const heading = `${verdict.ip}: ${verdict.verification}${caveat}`;
  return {
    json: { ...explanation, dns },
    rows: [{ ...verdict, dns: dns?.state ?? null, dns_name: dns?.name ?? null }],
    blocks: [
      { kind: "heading", level: 1, text: heading, tone: TONES[verdict.verification] },
      { kind: "text", text: verdict.summary },
      ...(verdict.prefix === null ? [] : [{ kind: "fields", fields } as const]),
      ...(dns === null ? [] : dnsBlocks(explanation, dns)),
      { kind: "heading", level: 2, text: "Lists at hand" },
      {
        kind: "table",
        rows: lists.map(({ list, created, origin }) => ({ list, published: created.slice(0, 10), from: origin })),
      },
    ],
  };
}
