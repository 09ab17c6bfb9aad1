// Who made a request: the rightmost address of the forwarded chain that is not a trusted proxy.
import { UsageError } from "../errors.js";
import { contains, type Prefix, parseAddress, parsePrefix } from "./address.js";
import { cacheByText } from "./text-cache.js";

export interface Client {
  /** In canonical form, or as logged when it is not an address. */
  ip: string | null;
  /** False when it cannot be a crawler's own address: private, loopback, a trusted proxy, or not an address. */
  judgeable: boolean;
}

interface Hop {
  client: Client;
  isProxy: boolean;
}

/** As published at https://www.cloudflare.com/ips/. */
export const CLOUDFLARE = `
  103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14 108.162.192.0/18 131.0.72.0/22
  141.101.64.0/18 162.158.0.0/15 172.64.0.0/13 173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22
  198.41.128.0/17 2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32 2803:f800::/32 2a06:98c0::/29
  2c0f:f248::/32`
  .trim()
  .split(/\s+/);

/** Any Cloudflare customer's Worker reaches other sites from here, with whatever forwarded chain it likes. */
const CLOUDFLARE_WORKERS = "2a06:98c0:3600::103";

/** Nobody reaches a site from these over the internet, so they are the site's own machines. Named as in ipaddr.js. */
const INTERNAL = new Set(["private", "loopback", "linkLocal", "uniqueLocal", "carrierGradeNat"]);

/** Placeholders: 0.0.0.0 from an anonymiser, and 240.0.0.0/4, into which Cloudflare hashes IPv6 clients. */
const PLACEHOLDER = /^(?:0|22[4-9]|2[3-5]\d)\.|^::$/;

/** IIS writes a space as a plus. */
const SEPARATORS = /[\s,+"]+/;

/** The longest host name. Anything longer is no address, and is cut there. */
const MAX_ADDRESS_LENGTH = 255;

const NOBODY: Client = { ip: null, judgeable: false };

function parseProxy(text: string): Prefix[] {
  if (text.toLowerCase() === "cloudflare") return CLOUDFLARE.flatMap(parseProxy);
  const prefix = parsePrefix(text);
  if (prefix !== undefined) return [prefix];
  throw new UsageError(
    `cannot trust the proxy "${text}": give an address, a range like 198.51.100.0/24, or cloudflare`,
  );
}

function judgeHop(text: string, proxies: Prefix[]): Hop {
  const address = parseAddress(text);
  if (address === undefined) {
    const isLocal = text.startsWith("unix:") || text === "localhost";
    return { client: { ip: text.slice(0, MAX_ADDRESS_LENGTH), judgeable: false }, isProxy: isLocal };
  }
  const ip = address.toString();
  const isProxy =
    INTERNAL.has(address.range()) || (ip !== CLOUDFLARE_WORKERS && proxies.some((proxy) => contains(proxy, address)));
  return { client: { ip, judgeable: !isProxy && !PLACEHOLDER.test(ip) }, isProxy };
}

/** Refuses an entry of `trustProxy` that is not an address, a CIDR range or `cloudflare`. */
export function createClientResolver(
  trustProxy: string[],
): (peer: string | null, forwardedFor: string | null) => Client {
  const proxies = trustProxy.flatMap((entry) => entry.match(/[^\s,]+/g) ?? []).flatMap(parseProxy);
  // Behind a CDN few chains repeat, but their hops do.
  const hopOf = cacheByText((text) => judgeHop(text, proxies));

  /** The rightmost hop that is not a proxy, or else the leftmost. What stands further left is the client's own word. */
  const lastHop = cacheByText((chain) => {
    let hop: Hop | null = null;
    for (const text of chain === "-" ? [] : chain.split(SEPARATORS).reverse()) {
      if (text === "") continue;
      hop = hopOf(text);
      if (!hop.isProxy) break;
    }
    return hop;
  });

  return (peer, forwardedFor) => {
    const nearest = peer === null ? null : lastHop(peer);
    if (nearest?.isProxy === false || forwardedFor === null) return nearest?.client ?? NOBODY;
    return (lastHop(forwardedFor) ?? nearest)?.client ?? NOBODY;
  };
}
