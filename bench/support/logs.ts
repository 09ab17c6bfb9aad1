// Seeded logs for the benchmarks. They are written once, to .cache/bench, and used again.

import {
  closeSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync } from "node:zlib";
import { Dice } from "../../scripts/dice.js";
import { packageFile } from "../../src/package-files.js";
import { DAY } from "../../src/time.js";
import { FORMATS, type FormatName, HEADERS, HOST, type Request } from "./log-lines.js";

export { HOST };

export const FOLDER = process.env.CRAWLWATCH_BENCH_DIR ?? packageFile(".cache/bench");
/** A page that these logs request about every other day. */
export const PAGE = "/products/oak-folding-1216";

export interface Traffic {
  lines: number;
  /** The share of lines that are Googlebot's. */
  googlebot: number;
  days: number;
  /** Days after the start of 2026-08-01. */
  firstDay?: number;
  urls?: number;
  /** Every product's URL has parameters, and 4% of the claims come from impostors, each at an address of its own. */
  unkind?: boolean;
}

/** A log of nothing but 100,000 Googlebot requests a day. */
export function crawlOf(days: number, firstDay = 0): Traffic {
  return { lines: days * 100_000, googlebot: 1, days, firstDay };
}

const CHROMES = ["139.0.7258.127", "140.0.7339.207", "141.0.7390.122"];
const BOT = "+http://www.google.com/bot.html";
const WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko";
const SMARTPHONES = CHROMES.map(
  (chrome) =>
    `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) ${WEBKIT}) Chrome/${chrome} Mobile Safari/537.36 (compatible; Googlebot/2.1; ${BOT})`,
);
const GOOGLEBOTS = [
  ...SMARTPHONES,
  ...SMARTPHONES,
  `Mozilla/5.0 ${WEBKIT}; compatible; Googlebot/2.1; ${BOT}) Chrome/${CHROMES[2]} Safari/537.36`,
  `Mozilla/5.0 (compatible; Googlebot/2.1; ${BOT})`,
];
const VISITORS = [
  ...CHROMES.map((chrome) => `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT}) Chrome/${chrome} Safari/537.36`),
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1",
  "Mozilla/5.0 (X11; Linux x86_64; rv:144.0) Gecko/20100101 Firefox/144.0",
];
const WORDS =
  "oak walnut linen wool copper slate amber harbour meadow alpine studio classic folding round tall narrow".split(" ");

function urlOf(id: number): string {
  const name = `${WORDS[id % 16]}-${WORDS[(id >> 4) % 16]}-${id}`;
  if (id % 10 === 0) return `/media/${name}.jpg`;
  if (id % 50 === 1) return `/assets/${name}.js`;
  return id % 5 === 2 ? `/category/${WORDS[id % 16]}?page=${id % 40}&filter=${id}` : `/products/${name}`;
}

function* requests({ lines, googlebot, days, firstDay = 0, urls = 500_000, unkind }: Traffic): Iterable<Request> {
  const dice = new Dice(12345 + firstDay);
  const random = (): number => dice.next();
  const below = (limit: number): number => Math.floor(random() * limit);
  const pick = (list: string[]): string => list[below(list.length)] ?? "";
  for (let index = 0; index < lines; index++) {
    const day = firstDay + (index / lines) * days;
    const weekday = (day + 7000) % 7;
    const isBot = random() < googlebot;
    const id = Math.floor(random() ** 2 * urls);
    const plain = isBot && random() < 0.001 ? "/robots.txt" : urlOf(id);
    const url = unkind && plain.startsWith("/products/") ? `${plain}?variant=${id % 997}&size=${id % 7}` : plain;
    const stranger = unkind && random() < 0.04 && [11 + below(80), below(256), below(256), 1 + below(254)].join(".");
    // Some URLs always redirect or are gone, a few requests fail, and every seventh day has a half-hour outage.
    const usual = url === "/robots.txt" ? 200 : id % 41 === 3 ? 301 : id % 53 === 4 ? 404 : random() < 0.08 ? 304 : 200;
    const status = (weekday > 3.5 && weekday < 3.52) || random() < 0.002 ? 503 : usual;
    const size = url === "/robots.txt" ? 240 : 8000 + ((id * 7919) % 90_000);
    const page = `https://${HOST}${urlOf(below(urls))}`;
    yield {
      time: Date.UTC(2026, 7, 1) + Math.floor(day * DAY),
      ip: stranger
        ? stranger
        : !isBot
          ? `198.51.100.${below(255)}`
          : random() < 0.01
            ? `203.0.113.${below(255)}`
            : `66.249.${64 + below(3)}.${1 + below(200)}`,
      url,
      status,
      bytes: status === 200 ? size : status === 304 ? 0 : 162,
      durationMs: 20 + below(300),
      referer: isBot ? (url.endsWith(".js") ? page : "") : random() < 0.15 ? "https://www.google.com/" : page,
      agent: !isBot ? pick(VISITORS) : url.endsWith(".jpg") ? "Googlebot-Image/1.0" : pick(GOOGLEBOTS),
    };
  }
}

/** The log's text in blocks of so many lines. */
export function* logBlocks(traffic: Traffic, format: FormatName, blockLines = 5000): Iterable<string> {
  let block = "";
  let index = 0;
  for (const request of requests(traffic)) {
    block += FORMATS[format](request, index);
    if (++index % blockLines > 0) continue;
    yield block;
    block = "";
  }
  if (block !== "") yield block;
}

async function cached(name: string, write: (path: string) => Promise<void> | void): Promise<string> {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  console.error(`writing ${path}`);
  mkdirSync(FOLDER, { recursive: true });
  await write(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

export function logFile(name: string, traffic: Traffic, format: FormatName = "combined"): Promise<string> {
  return cached(name, (path) => {
    const fd = openSync(path, "w");
    for (const block of logBlocks(traffic, format)) writeSync(fd, block);
    closeSync(fd);
  });
}

export function gzipped(name: string, plain: string): Promise<string> {
  return cached(name, (path) => pipeline(createReadStream(plain), createGzip(), createWriteStream(path)));
}

export function smallFiles(
  name: string,
  traffic: Traffic,
  files: number,
  format: FormatName = "combined",
): Promise<string> {
  const header = HEADERS[format] ?? "";
  return cached(name, (folder) => {
    mkdirSync(folder, { recursive: true });
    let index = 0;
    for (const block of logBlocks(traffic, format, traffic.lines / files)) {
      writeFileSync(join(folder, `${String(index++).padStart(5, "0")}.log.gz`), gzipSync(header + block));
    }
  });
}
