import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import type { CommonOptions } from "../app/context.js";
import type { ReadFlags } from "../app/ingest-jobs.js";
import { parseAddress } from "../crawlers/address.js";
import { lookUp } from "../crawlers/dns.js";
import { explainAddress } from "../crawlers/explain.js";
import { findCopies, NO_STATE, readState } from "../crawlers/refresh.js";
import { UsageError } from "../errors.js";
import { addressOutput } from "../render/address.js";
import { contextOf } from "./context.js";
import { addVerificationFlags } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

interface Flags extends CommonOptions, OutputFlags, Pick<ReadFlags, "ranges" | "crawlers" | "trustProxy"> {
  dns?: boolean;
  dnsServer?: string;
}

async function verify(ip: string, flags: Flags): Promise<void> {
  const address = parseAddress(ip.trim());
  if (address === undefined) throw new UsageError(`"${ip}" is not an IP address; give one such as 66.249.66.1`);
  const { config, offline, log, withStore } = await contextOf(flags);
  if (flags.dns && offline) {
    throw new UsageError("--dns looks the address up, which offline mode forbids; leave out one or the other");
  }

  const now = Date.now();
  const state = existsSync(config.db) ? await withStore("read", readState) : NO_STATE;
  const { known, copies, warnings } = await findCopies(state, {
    sources: [...config.ranges, ...(flags.ranges ?? [])],
    others: flags.crawlers ?? config.sources.flatMap((source) => source.crawlers ?? []),
    customCrawlers: config.customCrawlers,
    offline,
    now,
  });
  for (const warning of warnings) log.warn(warning);

  const proxies = flags.trustProxy ?? config.sources.flatMap((source) => source.trustProxy ?? []);
  const explanation = explainAddress(address, [...known, ...copies], proxies, now, config.customCrawlers);
  const dns = flags.dns ? await lookUp(address, flags.dnsServer || undefined) : null;
  await print(addressOutput(explanation, dns), flags);
}

export function define(command: Command): void {
  addOutputFlags(addVerificationFlags(command))
    .argument("<ip>", "an IPv4 or IPv6 address")
    .option("--dns", "also do the forward-confirmed reverse look-up")
    .addOption(new Option("--dns-server <address>", "the server that --dns asks").env("CRAWLWATCH_DNS_SERVER"))
    .action(verify);
}
