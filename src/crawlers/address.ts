import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Prefix = [network: Address, bits: number];

/** An address as logs write it, perhaps with brackets, a port or a zone. IPv4-mapped IPv6 becomes IPv4. */
export function parseAddress(text: string): Address | undefined {
  // Node's check comes first because ipaddr.js also takes "123" and "0x7f.1".
  const bare = isIP(text) ? text : text.replace(/:\d{1,5}$/, "").replace(/^\[(.*)\]$/, "$1");
  return isIP(bare) ? ipaddr.process(bare.replace(/%.*/, "")) : undefined;
}

export function addressBits(address: Address): number {
  return address.kind() === "ipv4" ? 32 : 128;
}

/** A range in CIDR notation, or a single address. */
export function parsePrefix(text: string): Prefix | undefined {
  const [, network = "", length] = /^([^/%]+)(?:\/(\d+))?$/.exec(text) ?? [];
  if (!isIP(network)) return undefined;
  const address = ipaddr.parse(network);
  const bits = length === undefined ? addressBits(address) : Number(length);
  return bits <= addressBits(address) ? [address, bits] : undefined;
}

export function contains([network, bits]: Prefix, address: Address): boolean {
  return network.kind() === address.kind() && address.match(network, bits);
}
