// Sends known requests through real servers, and checks the rows that are read from the logs that they wrote.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { cliJson, scratch } from "../support/cli.js";
import { freePorts } from "../support/seaweedfs.js";
import { ADDRESSES, AGENTS } from "../support/site.js";
import { APACHE_FORMAT, NGINX_FORMAT, startWebServer } from "./web-servers.js";

const IMPOSTOR = "203.0.113.9";
const ODD_AGENT = `${AGENTS.desktop} "a" \\x41 {b|c} #22 é\\`;
const SLOW_MS = 300;

/** What is sent, and how its row differs from an ordinary one. Every request comes through a proxy on loopback. */
const REQUESTS = [
  [{ target: "/plain?a=1&b=%2F+" }, { path: "/plain", query: "a=1&b=%2F+", referer: null }],
  [
    { target: "/linked", agent: AGENTS.smartphone, referer: 'https://www.example.com/?q="x"' },
    { path: "/linked", user_agent: AGENTS.smartphone, referer: 'https://www.example.com/?q="x"' },
  ],
  [{ target: "/café/%C3%A9" }, { path: "/caf%C3%A9/%C3%A9" }],
  [
    { target: '/quotes?q="a"\\', agent: ODD_AGENT },
    { path: "/quotes", query: 'q="a"\\', user_agent: ODD_AGENT },
  ],
  [{ target: "/chain", chain: `${IMPOSTOR}, ${ADDRESSES.googlebot}, 10.0.0.7` }, { path: "/chain" }],
  [
    { target: "/six", chain: "2001:4860:4801:10::1" },
    { path: "/six", ip: "2001:4860:4801:10::1" },
  ],
  [
    { target: "/forged", chain: `${ADDRESSES.googlebot}, ${IMPOSTOR}` },
    { path: "/forged", ip: IMPOSTOR, verification: "spoofed" },
  ],
  [
    { target: "/direct", chain: null },
    { path: "/direct", ip: "127.0.0.1", verification: "unknown" },
  ],
  [{ target: "/moved" }, { path: "/moved", status: 301 }],
  [{ target: "/down" }, { path: "/down", status: 503 }],
  [{ target: "/slow" }, { path: "/slow" }],
  [{ target: "/Googlebot", agent: AGENTS.visitor }, undefined],
];

/** `has` names the columns that only some of these logs can fill. */
const LOGS = {
  nginx: [
    { file: "main.log", has: ["timeout"] },
    { file: "json.log", has: ["timeout", "host", "duration_ms"] },
    { file: "crawl.log", args: ["--log-format", NGINX_FORMAT], has: ["timeout", "host", "duration_ms", "location"] },
  ],
  apache: [
    { file: "vhost.log", has: ["host"] },
    { file: "crawl.log", args: ["--log-format", APACHE_FORMAT], has: ["timeout", "host", "duration_ms", "location"] },
  ],
  caddy: [
    { file: "json.log", has: ["timeout", "host", "duration_ms", "location"] },
    { file: "console.log", has: ["timeout", "host", "duration_ms", "location"] },
  ],
  haproxy: [{ file: "output.log", args: ["--log-timezone", "Asia/Kolkata"], has: ["timeout", "host", "duration_ms"] }],
};

/** Node's own server refuses raw bytes in a URL, so this one reads just the request line. */
const site = createServer((socket) => {
  socket.on("error", () => {});
  socket.once("data", async (data) => {
    const target = String(data).split(" ")[1];
    const status = { "/moved": "301 Moved\r\nLocation: /plain", "/down": "503 Down" }[target] ?? "200 OK";
    // Large enough that a server which only notices a lost client when it writes does notice.
    const body = target === "/aborted" ? "x".repeat(8 << 20) : "hello";
    if (target === "/aborted") site.emit("waiting");
    if (target === "/slow" || target === "/aborted") await sleep(SLOW_MS);
    const headers = `Content-Type: text/html; charset=utf-8\r\nContent-Length: ${body.length}\r\nConnection: close`;
    socket.end(`HTTP/1.1 ${status}\r\n${headers}\r\n\r\n${body}`);
  });
});

function send(port, { target, agent = AGENTS.desktop, chain = ADDRESSES.googlebot, referer }) {
  const headers = { Host: "WWW.Example.com:8080", "User-Agent": agent, "X-Forwarded-For": chain, Referer: referer };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? [`${name}: ${value}\r\n`] : []));
  const socket = connect(port, "127.0.0.1").resume();
  socket.write(`GET ${target} HTTP/1.1\r\n${lines.join("")}Connection: close\r\n\r\n`);
  return socket;
}

beforeAll(() => once(site.listen(0, "127.0.0.1"), "listening"));
afterAll(() => site.close());

describe.each(Object.keys(LOGS))("%s", (name) => {
  const started = Date.now();
  let folder = "";

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "crawlwatch-server-"));
    const [port] = await freePorts(1);
    const stop = await startWebServer(name, { folder, port, site: site.address().port });
    try {
      for (const [request] of REQUESTS) await once(send(port, request), "close");
      const leaving = send(port, { target: "/aborted" });
      await once(site, "waiting");
      leaving.resetAndDestroy();
      for (const { file } of LOGS[name]) {
        await vi.waitFor(() => expect(readFileSync(join(folder, file), "latin1")).toContain("/aborted"), 30_000);
      }
    } finally {
      await stop();
    }
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test.each(LOGS[name])("$file gives the requests that were sent", async ({ file, args = [], has }) => {
    const cwd = scratch();
    const summary = await cliJson(["ingest", join(folder, file), ...args], { cwd });
    const rows = await cliJson(["sql", "FROM requests"], { cwd });
    const rowOf = (path) => rows.find((row) => row.path === path);
    const expected = REQUESTS.flatMap(([, row]) => row ?? []);
    expect(summary).toMatchObject({ added: expected.length + 1, rejected: 0 });

    for (const row of expected) {
      expect(rowOf(row.path), row.path).toMatchObject({
        host: has.includes("host") ? "www.example.com" : null,
        ip: ADDRESSES.googlebot,
        verification: "verified",
        user_agent: AGENTS.desktop,
        method: "GET",
        protocol: "HTTP/1.1",
        status: 200,
        timeout: false,
        // HAProxy counts the headers too.
        bytes: name === "haproxy" ? expect.any(Number) : 5,
        ...row,
      });
    }
    for (const { ts } of rows) {
      expect(Date.parse(ts)).toBeGreaterThan(started - 1000);
      expect(Date.parse(ts)).toBeLessThan(Date.now());
    }
    expect(rowOf("/aborted").timeout).toBe(has.includes("timeout"));
    const { duration_ms } = rowOf("/slow");
    // The bounds are wide, since it is the unit that is in question.
    if (has.includes("duration_ms")) expect(duration_ms).toSatisfy((ms) => ms > SLOW_MS / 2 && ms < SLOW_MS * 200);
    else expect(duration_ms).toBeNull();
    const answer = has.includes("location")
      ? ["/plain", expect.stringMatching(/^text\/html(; charset=utf-8)?$/)]
      : [null, null];
    expect([rowOf("/moved").location, rowOf("/plain").content_type]).toEqual(answer);
  });
});
