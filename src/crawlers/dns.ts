// The forward-confirmed reverse look-up: the address's name must be a crawler's, and must lead back to the address.
import { Resolver } from "node:dns/promises";
import { UsageError } from "../errors.js";
import { SECOND } from "../time.js";
import { type Address, parseAddress } from "./address.js";

export interface DnsResult {
  /** `unknown` when DNS gave no answer, which says nothing about the address. */
  state: "confirmed" | "not-confirmed" | "unknown";
  name: string | null;
  /** The class of crawler that a confirmed name belongs to. */
  class: string | null;
  summary: string;
}

const DNS_TIMEOUT_MS = 2 * SECOND;

/** Anyone can rent a name under googleusercontent.com, and google.com has many uses, so a suffix is not enough. */
const CRAWLER_NAMES: [name: RegExp, crawlerClass: string][] = [
  [/\.googlebot\.com$/i, "common"],
  [/^rate-limited-proxy-[^.]+\.google\.com$/i, "special"],
  [/^google-proxy-[^.]+\.google\.com$|\.gae\.googleusercontent\.com$/i, "fetcher"],
  [/\.search\.msn\.com$/i, "bingbot"],
  [/\.applebot\.apple\.com$/i, "applebot"],
  [/\.yandex\.(?:ru|net|com)$/i, "yandexbot"],
  [/\.baidu\.(?:com|jp)$/i, "baiduspider"],
];

function reverseName(address: Address): string {
  const bytes = address.toByteArray();
  if (address.kind() === "ipv4") return `${bytes.reverse().join(".")}.in-addr.arpa`;
  return `${[...Buffer.from(bytes).toString("hex")].reverse().join(".")}.ip6.arpa`;
}

/** An empty list when the server says that there is no such record. Any other error is no answer at all. */
async function records(lookup: Promise<string[]>): Promise<string[]> {
  try {
    return await lookup;
  } catch (error) {
    if (["ENOTFOUND", "ENODATA"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

async function confirm(address: Address, resolver: Resolver): Promise<DnsResult> {
  // Resolver.reverse reports a timeout as "not found", so ask for the PTR record by name.
  const names = await records(resolver.resolvePtr(reverseName(address)));
  let name = names[0] ?? null;
  let summary = name === null ? "The address has no name." : `Its name is ${name}, which is no crawler's.`;
  for (const candidate of names) {
    const crawlerClass = CRAWLER_NAMES.find(([pattern]) => pattern.test(candidate))?.[1];
    if (crawlerClass === undefined) continue;
    name = candidate;
    const found = await records(address.kind() === "ipv4" ? resolver.resolve4(name) : resolver.resolve6(name));
    if (found.some((ip) => parseAddress(ip)?.toString() === address.toString())) {
      return { state: "confirmed", name, class: crawlerClass, summary: `Its name is ${name}, which leads back to it.` };
    }
    summary = `It calls itself ${name}, but that name leads to ${found.join(", ") || "no address"}.`;
  }
  return { state: "not-confirmed", name, class: null, summary };
}

/** Asks `server` (an address, with a port if need be), or else the system's servers. */
export async function lookUp(address: Address, server?: string): Promise<DnsResult> {
  const resolver = new Resolver({ timeout: DNS_TIMEOUT_MS, tries: 2 });
  if (server !== undefined) {
    const port = Number(/^(?:[\d.]+|\[.*\]):(\d+)$/.exec(server)?.[1] ?? 53);
    if (parseAddress(server) === undefined || port < 1 || port > 65535) {
      throw new UsageError(
        `cannot ask the DNS server "${server}": give an address, such as 192.0.2.53 or 192.0.2.53:5353`,
      );
    }
    resolver.setServers([server]);
  }
  try {
    return await confirm(address, resolver);
  } catch (error) {
    const summary = `DNS gave no answer (${(error as NodeJS.ErrnoException).code}), which says nothing about the address.`;
    return { state: "unknown", name: null, class: null, summary };
  }
}
