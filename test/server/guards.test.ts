import { once } from "node:events";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../src/server/listen.js";
import { scratch, startCli } from "../support/cli.js";
import { serverOn } from "../support/server.js";

const TOKEN = "correct horse";
const open = await serverOn(undefined);
const guarded = await serverOn(undefined, { token: TOKEN });
afterAll(() => [open, guarded].forEach((server) => void server.remove()));

const BEARER = { Authorization: `Bearer ${TOKEN}` };
const signIn = (form, headers = {}) =>
  guarded.ask("/sign-in", { method: "POST", headers, body: new URLSearchParams(form) });

test.each([
  [{ Host: "localhost:8470" }, 200],
  [{ Host: "[::1]:8470", Origin: "http://[::1]:8470" }, 200],
  [{ Host: "127.0.0.1:8470", Origin: "http://127.0.0.1:8470" }, 200],
  [{ Host: "other.example" }, 403],
  [{ Host: "127.0.0.1.other.example" }, 403],
  [{ Host: "other.example", Origin: "http://other.example" }, 403],
  [{ Host: "127.0.0.1:8470", Origin: "http://127.0.0.1:3000" }, 403],
  [{ Host: "127.0.0.1:8470", Origin: "null" }, 403],
])("without a token, %j gets %i", async (headers, status) => {
  expect((await open.ask("/api/reports", { headers })).status).toBe(status);
});

test.each([
  ["/api/reports", { ...BEARER, Host: "seo.example.com", Origin: "https://seo.example.com" }, 200],
  ["/api/reports", { ...BEARER, Origin: "https://other.example" }, 403],
  ["/api/reports", { Authorization: "Bearer correct" }, 401],
  ["/api/reports", { Cookie: `crawlwatch=${Date.now() * 2}` }, 401],
  [`/api/reports?token=${TOKEN}`, {}, 401],
  ["/api/sql", {}, 401],
  ["/metrics", {}, 401],
  ["/", {}, 401],
  ["/healthz", {}, 200],
  ["/sign-in", {}, 200],
])("with a token, %s with %j gets %i", async (path, headers, status) => {
  expect((await guarded.ask(path, { headers })).status).toBe(status);
});

test("signing in leads back to the pasted link, with a cookie that ends and does not hold the token", async () => {
  const page = await guarded.ask("/urls?path=/a&answer=gone", { headers: { Accept: "text/html" } });
  expect(page).toMatchObject({ status: 401, body: expect.stringContaining('value="/urls?path=/a&#38;answer=gone"') });
  expect(await signIn({ token: "wrong" })).toMatchObject({
    status: 401,
    body: expect.stringContaining("not the token"),
  });

  const { status, headers } = await signIn({ token: TOKEN, next: "/urls?path=/a" });
  expect([status, headers.get("Location")]).toEqual([303, "/urls?path=/a"]);
  const cookie = headers.get("Set-Cookie");
  expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect(cookie + guarded.logged).not.toContain("horse");
  const withCookie = async () =>
    (await guarded.ask("/api/reports", { headers: { Cookie: cookie.split(";")[0] } })).status;
  expect(await withCookie()).toBe(200);
  vi.setSystemTime(Date.now() + 31 * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await withCookie()).toBe(401);
});

test.each(["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"])(
  "signing in does not lead to %j",
  async (next) => expect((await signIn({ token: TOKEN, next })).headers.get("Location")).toBe("/"),
);

test("pages and errors alike forbid inline scripts and framing", async () => {
  for (const { headers } of [await guarded.ask("/sign-in"), await open.ask("/api/nothing")]) {
    expect(headers.get("Content-Security-Policy")).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
    expect(headers.get("X-Content-Type-Options")).toBe("nosniff");
  }
});

test("listening beyond loopback needs a token", async () => {
  await expect(listen(open.context, { port: 0, listen: "0.0.0.0" })).rejects.toThrow("CRAWLWATCH_TOKEN");
});

test("the command prints its address, refuses a port that is taken, and ends well when it is told to", async () => {
  const { child, done } = startCli(["serve", "--port", "0"], { cwd: scratch(), env: { CRAWLWATCH_TOKEN: TOKEN } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = new URL((await once(child.stdout, "data"))[0]);
  expect(url.hostname).toBe("127.0.0.1");
  expect((await fetch(`${url}api/alerts`)).status).toBe(401);
  expect((await (await fetch(`${url}api/alerts`, { headers: BEARER })).json()).code).toBe("no-database");
  await expect(listen(open.context, { port: Number(url.port), listen: url.hostname })).rejects.toThrow(
    "another --port",
  );
  child.kill("SIGTERM");
  expect(await done).toMatchObject({ code: 0, stderr: expect.stringContaining("crawlwatch run FILE") });
});
