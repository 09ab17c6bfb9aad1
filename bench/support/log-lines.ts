// A request as each server and CDN writes it.
import { createHash } from "node:crypto";
import { LEGACY_FIELDS } from "../../src/formats/cdn/cloudfront.js";

export const HOST = "www.example.com";

export interface Request {
  time: number;
  ip: string;
  url: string;
  status: number;
  bytes: number;
  durationMs: number;
  referer: string;
  agent: string;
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

function nanoTime({ time }: Request, index: number): string {
  return `${new Date(time).toISOString().slice(0, -1)}${100_000 + ((index * 7919) % 900_000)}`.replace(/0*$/, "Z");
}

function ingressNginx(request: Request, index: number): string {
  const { status, bytes, durationMs } = request;
  const taken = (durationMs / 1000).toFixed(3);
  const upstream = `[web-80] [] 10.1.${index % 3}.${index % 40}:8080 ${bytes} ${taken} ${status}`;
  return `${combined(request).slice(0, -1)} ${40 + (index % 380)} ${taken} ${upstream} ${idOf(index, "hex", 32)}\n`;
}

function iis({ time, ip, url, status, durationMs, referer, agent }: Request): string {
  const [day, clock] = new Date(time).toISOString().split(/[T.]/);
  const [path = "", query = "-"] = url.split("?");
  return `${day} ${clock} 10.0.0.4 GET ${path} ${query} 443 - ${ip} ${agent.replaceAll(" ", "+")} ${referer || "-"} ${status} 0 0 ${durationMs}\n`;
}

function haproxy({ time, ip, url, status, bytes, durationMs, agent }: Request, index: number): string {
  const [, day, month, year, hms] = new Date(time).toUTCString().split(" ");
  return (
    `${month} ${day} ${hms} lb1 haproxy[812]: ${ip}:${portOf(index)} [${day}/${month}/${year}:${hms}.${100 + (index % 900)}] ` +
    `web~ app/s${index % 4} 0/0/${index % 3}/${durationMs - 3}/${durationMs} ${status} ${bytes + 410} - - ---- ` +
    `${index % 90}/${index % 80}/${index % 7}/${index % 3}/0 0/0 {${HOST}|${agent}} "GET ${url} HTTP/1.1"\n`
  );
}

function envoy({ time, ip, url, status, bytes, durationMs, agent }: Request, index: number): string {
  return (
    `[${new Date(time).toISOString()}] "GET ${url} HTTP/2" ${status} - 0 ${bytes} ${durationMs} ${durationMs - 2} "${ip}" ` +
    `"${agent}" "${idOf(index, "hex", 36)}" "${HOST}" "10.2.0.${index % 40}:80"\n`
  );
}

function traefik(request: Request, index: number): string {
  const { ip, url, status, bytes, durationMs, referer, agent } = request;
  const time = nanoTime(request, index);
  return (
    `{"ClientAddr":"${ip}:${portOf(index)}","ClientHost":"${ip}","ClientPort":"${portOf(index)}","DownstreamContentSize":${bytes},` +
    `"DownstreamStatus":${status},"Duration":${durationMs * 1e6 + index},"OriginStatus":${status},"RequestCount":${index},` +
    `"RequestHost":"${HOST}","RequestMethod":"GET","RequestPath":"${url}","RequestProtocol":"HTTP/2.0","RouterName":"web@docker",` +
    `"StartLocal":"${time}","StartUTC":"${time}","level":"info","msg":"",${referer && `"request_Referer":"${referer}",`}` +
    `"request_User-Agent":"${agent}","time":"${time.slice(0, 19)}Z"}\n`
  );
}

function akamai({ time, ip, url, status, bytes, durationMs, referer, agent }: Request, index: number): string {
  const [path = "", query] = url.split("?");
  return (
    `{"cp":"123456","reqId":"${idOf(index, "hex", 8)}","reqTimeSec":"${(time / 1000).toFixed(3)}","bytes":"${bytes}",` +
    `"cliIP":"${ip}","statusCode":"${status}","proto":"HTTP/2","reqHost":"${HOST}","reqMethod":"GET","reqPath":"${path.slice(1)}",` +
    `"UA":"${agent.replaceAll(" ", "%20")}",${query ? `"queryStr":"${query}",` : ""}"referer":"${referer || "-"}",` +
    `"turnAroundTimeMSec":"${durationMs}","transferTimeMSec":"${index % 9}","cacheStatus":"${index % 3 ? 1 : 0}"}\n`
  );
}

function caddy({ time, ip, url, status, bytes, durationMs, agent }: Request, index: number): string {
  return (
    `{"level":"info","ts":${time / 1000},"logger":"http.log.access","msg":"handled request","request":{"remote_ip":"${ip}",` +
    `"remote_port":"${portOf(index)}","client_ip":"${ip}","proto":"HTTP/2.0","method":"GET","host":"${HOST}","uri":"${url}",` +
    `"headers":{"User-Agent":["${agent}"],"Accept":["*/*"]}},"duration":${durationMs / 1000},"size":${bytes},"status":${status},` +
    `"resp_headers":{"Server":["Caddy"],"Content-Type":["text/html"]}}\n`
  );
}

function inKubernetes(request: Request, index: number): string {
  return `${nanoTime(request, index)} stdout F ${ingressNginx(request, index)}`;
}

function inDocker(request: Request, index: number): string {
  return `${JSON.stringify({ log: combined(request), stream: "stdout", time: nanoTime(request, index) })}\n`;
}

export const FORMATS = {
  ...{ combined, timed, cloudflare, cloudfront, alb, akamai, iis, haproxy, envoy, traefik, caddy },
  ...{ "ingress-nginx-in-kubernetes": inKubernetes, "combined-in-docker": inDocker },
};

export type FormatName = keyof typeof FORMATS;

export const HEADERS: Partial<Record<FormatName, string>> = {
  cloudfront: `#Version: 1.0\n#Fields: ${LEGACY_FIELDS}\n`,
  iis: "#Software: Microsoft Internet Information Services 10.0\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken\n",
};
