// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { toHostName } from "../config/host-name.js";
import { LAYERS } from "../formats/entry.js";
import { isoTime, isTimezone } from "../time.js";

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseDay(text: string): string {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(time) || !isoTime(time).startsWith(text))
    throw new InvalidArgumentError("Write a day as 2026-11-02.");
  return text;
}

export function parseTimezone(text: string): string {
  if (!isTimezone(text)) throw new InvalidArgumentError("Name a zone such as UTC or Europe/Berlin.");
  return text;
}

export function parseHost(text: string): string {
  const host = toHostName(text);
  if (host === undefined) throw new InvalidArgumentError("Name a host such as www.example.com.");
  return host;
}

export function parseSampleRate(text: string): number {
  const rate = Number(text);
  if (!(rate > 0 && rate <= 1)) throw new InvalidArgumentError("Give a share above 0 and at most 1, such as 0.1.");
  return rate;
}

export function addCommonFlags(command: Command): Command {
  return command
    .option("--db <path>", "the database file (default: crawlwatch.duckdb)")
    .option("--config <path>", "the configuration file (default: crawlwatch.yaml, if there is one)")
    .option("--offline", "never contact Google or look up a crawler's address in DNS");
}

export function addHostFlag(command: Command): Command {
  if (command.options.some((option) => option.long === "--host")) return command;
  return command.option("--host <name>", "the site: given to lines that name no host, and limits results", parseHost);
}

export function addVerificationFlags(command: Command): Command {
  return command
    .option("--trust-proxy <cidr>", "a proxy whose forwarded chain is believed, or `cloudflare`; repeatable", collect)
    .option("--ranges <file|dir|url>", "a copy of a crawler's published IP ranges; repeatable", collect)
    .option("--crawlers <name>", "keep another operator's crawler too, or `ai` or `all`; repeatable", collect);
}

export function addReadFlags(command: Command): Command {
  return addVerificationFlags(addHostFlag(command))
    .option("--source <name>", "a name for these logs (default: default)")
    .addOption(new Option("--layer <layer>", "where the logs were written (default: by format)").choices(LAYERS))
    .option("--log-format <name|string>", "a format's name, or an nginx log_format or Apache LogFormat string")
    .option("--log-timezone <zone>", "the zone of times that state none", parseTimezone)
    .option("--sample-rate <share>", "the share of requests that a sampled log holds, such as 0.1", parseSampleRate);
}

export function addQueryFlags(command: Command): Command {
  return addHostFlag(command)
    .option("--from <day>", "the first day (default: the newest 90 days of data)", parseDay)
    .option("--to <day>", "the last day", parseDay)
    .option("--timezone <zone>", "where days begin (default: UTC)", parseTimezone);
}
