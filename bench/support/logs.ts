// Seeded logs for the benchmarks. They are written once, to .cache/bench, and used again.

import { createHash } from "node:crypto";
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
import { LEGACY_FIELDS } from "../../src/formats/cdn/cloudfront.js";
import { packageFile } from "../../src/package-files.js";
import { DAY } from "../../src/time.js";

export const FOLDER = process.env.CRAWLWATCH_BENCH_DIR ?? packageFile(".cache/bench");
export const HOST = "www.example.com";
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

interface Request {
  time: number;
  ip: string;
  url: string;
  status: number;
  bytes: number;
  durationMs: number;
  referer: string;
  agent: string;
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

let clock = { second: 0, text: "" };

function combined({ time, ip, url, status, bytes, referer, agent }: Request): string {
  const second = Math.floor(time / 1000);
  if (second !== clock.second) {
    const [, day, month, year, hms] = new Date(time).toUTCString().split(" ");
    clock = { second, text: `${day}/${month}/${year}:${hms} +0000` };
  }
  return `${ip} - - [${clock.text}] "GET ${url} HTTP/1.1" ${status} ${bytes} "${referer || "-"}" "${agent}"\n`;
}

function cloudflare({ time, ip, url, status, bytes, durationMs, referer, agent }: Request, index: number): string {
  return (
    `{"ClientIP":"${ip}","ClientRequestHost":"${HOST}","ClientRequestMethod":"GET","ClientRequestURI":"${url}",` +
    `"ClientRequestProtocol":"HTTP/2","ClientRequestReferer":"${referer}","ClientRequestUserAgent":"${agent}",` +
    `"ClientRequestSource":"eyeball","EdgeStartTimestamp":${time}000000,"EdgeEndTimestamp":${time + durationMs}000000,` +
    `"EdgeResponseStatus":${status},"EdgeResponseBytes":${bytes},"CacheCacheStatus":"${index % 3 ? "hit" : "miss"}",` +
    `"RayID":"9a${(index * 2654435761).toString(16).padStart(14, "0")}"}\n`
  );
}

/** nginx's `main` format, and then `$request_time`. */
function timed(request: Request): string {
  return `${combined(request).slice(0, -1)} "-" ${(request.durationMs / 1000).toFixed(3)}\n`;
}

/** Text that compresses as badly as a real id does. */
function idOf(index: number, encoding: "hex" | "base64url", length: number): string {
  return createHash("sha512").update(String(index)).digest(encoding).slice(0, length);
}

const CLOUDFRONT_HEADER = `#Version: 1.0\n#Fields: ${LEGACY_FIELDS}\n`;
const EDGES = ["IAD89-P1", "DFW57-P2", "ORD56-P5", "SFO53-C1", "FRA56-P3", "LHR61-C2", "NRT57-P4"];

function cloudfront({ time, ip, url, status, bytes, durationMs, referer, agent }: Request, index: number): string {
  const [day, clock] = new Date(time).toISOString().split(/[T.]/);
  const [path = "", query = "-"] = url.split("?");
  const result = status >= 400 ? "Error" : index % 3 ? "Hit" : "Miss";
  const [taken, toFirstByte] = [durationMs, durationMs - (index % 9)].map((ms) => (ms / 1000).toFixed(3));
  const type = path.endsWith(".jpg") ? "image/jpeg" : path.endsWith(".js") ? "text/javascript" : "text/html";
  return (
    `${day}\t${clock}\t${EDGES[index % 7]}\t${bytes + 410}\t${ip}\tGET\td111111abcdef8.cloudfront.net\t${path}\t${status}\t` +
    `${referer || "-"}\t${agent.replaceAll(" ", "%20")}\t${query}\t-\t${result}\t${idOf(index, "base64url", 54)}==\t${HOST}\t` +
    `https\t${40 + (index % 380)}\t${taken}\t-\tTLSv1.3\tTLS_AES_128_GCM_SHA256\t${result}\tHTTP/2.0\t-\t-\t` +
    `${portOf(index)}\t${toFirstByte}\t${result}\t${type}\t${bytes}\t-\t-\n`
  );
}

function portOf(index: number): number {
  return 1024 + ((index * 7919) % 64_000);
}

function alb({ time, ip, url, status, bytes, durationMs, agent }: Request, index: number): string {
  const [ended, started] = [time, time - durationMs].map((ms) => new Date(ms).toISOString().slice(0, -1));
  const target = `10.0.${index % 3}.17:8080`;
  const id = idOf(index, "hex", 56);
  const account = "us-east-1:123456789012";
  return (
    `h2 ${ended}${100 + (index % 900)}Z app/web/50dc6c495c0c9188 ${ip}:${portOf(index)} ${target} 0.00${index % 2} ` +
    `${(durationMs / 1000).toFixed(3)} 0.000 ${status} ${status} ${40 + (index % 380)} ${bytes + 410} ` +
    `"GET https://${HOST}:443${url} HTTP/2.0" "${agent}" TLS_AES_128_GCM_SHA256 TLSv1.3 ` +
    `arn:aws:elasticloadbalancing:${account}:targetgroup/web/73e2d6bc24d8a067 ` +
    `"Root=1-${Math.floor(time / 1000).toString(16)}-${id.slice(0, 24)}" "${HOST}" "session-reused" 0 ${started}000Z ` +
    `"forward" "-" "-" "${target}" "${status}" "-" "-" TID_${id.slice(24)}\n`
  );
}

const FORMATS = { combined, timed, cloudflare, cloudfront, alb };

/** The log's text in blocks of so many lines. */
export function* logBlocks(traffic: Traffic, format: keyof typeof FORMATS, blockLines = 5000): Iterable<string> {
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

export function logFile(name: string, traffic: Traffic, format: keyof typeof FORMATS = "combined"): Promise<string> {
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
  format: keyof typeof FORMATS = "combined",
): Promise<string> {
  const header = format === "cloudfront" ? CLOUDFRONT_HEADER : "";
  return cached(name, (folder) => {
    mkdirSync(folder, { recursive: true });
    let index = 0;
    for (const block of logBlocks(traffic, format, traffic.lines / files)) {
      writeFileSync(join(folder, `${String(index++).padStart(5, "0")}.log.gz`), gzipSync(header + block));
    }
  });
}
