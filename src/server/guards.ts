// Who may ask. A page of another site can make the user's browser send requests here, so loopback alone is not enough.
import { createHash, timingSafeEqual } from "node:crypto";
import { type Context as Exchange, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getSignedCookie, setSignedCookie } from "hono/cookie";
import ipaddr from "ipaddr.js";
import { html } from "../render/html.js";
import { pageStart } from "../render/plain-page.js";
import { DAY, SECOND } from "../time.js";
import { ApiError } from "./errors.js";

const COOKIE = "crawlwatch";
const SIGNED_IN_MS = 30 * DAY;
const MAX_FORM_BYTES = 100_000;

export function isLoopback(name: string): boolean {
  const address = name.replace(/^\[(.*)\]$/, "$1");
  return name === "localhost" || (ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback");
}

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

function hostOf({ req }: Exchange): string {
  return req.header("Host") ?? new URL(req.url).host;
}

/** Another site can point its own name at 127.0.0.1, after which the browser lets it read the answers. */
export const ownHostOnly: MiddlewareHandler = (c, next) => {
  if (isLoopback(urlOf(`http://${hostOf(c)}`)?.hostname ?? "")) return next();
  throw new ApiError("forbidden", "the Host is not this machine; use 127.0.0.1, or serve with CRAWLWATCH_TOKEN set");
};

/** The scheme is not compared, since a proxy in front may add TLS. */
export const ownOriginOnly: MiddlewareHandler = (c, next) => {
  const origin = c.req.header("Origin");
  if (origin === undefined) return next();
  const url = urlOf(origin);
  if (url !== undefined && url.host === urlOf(`${url.protocol}//${hostOf(c)}`)?.host) return next();
  throw new ApiError("forbidden", "the Origin is another site; a proxy in front must pass the Host header on");
};

/** Hashing first makes the time independent of the lengths too. */
function isSame(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}

function signInPage(next: string, isWrong = false): string {
  return html`${pageStart("Sign in to crawlwatch")}<main>
<h1>Sign in to crawlwatch</h1>
<form method="post" action="/sign-in">
<p><label for="token">The token that the server has in CRAWLWATCH_TOKEN</label></p>
<input type="hidden" name="next" value="${next}">
<input id="token" name="token" type="password" autocomplete="current-password" required autofocus style="font: inherit">
<button style="font: inherit">Sign in</button>
${isWrong && html`<p class="critical" role="alert">That is not the token.</p>`}
</form>
</main>
`.markup;
}

/** Only a path of this server. Browsers read `//` and `/\` as the start of another. */
function ownPath(next: unknown): string {
  return typeof next === "string" && /^\/(?![/\\])[!-~]*$/.test(next) ? next : "/";
}

/** The cookie holds its own end, signed with the token. So it outlives a restart, and a new token signs everyone out. */
export function tokenOnly(token: string): Hono {
  return new Hono()
    .get("/sign-in", (c) => c.html(signInPage("/")))
    .post("/sign-in", bodyLimit({ maxSize: MAX_FORM_BYTES }), async (c) => {
      const form = await c.req.parseBody().catch((): Record<string, unknown> => ({}));
      const next = ownPath(form.next);
      if (!isSame(String(form.token ?? "").trim(), token)) return c.html(signInPage(next, true), 401);
      await setSignedCookie(c, COOKIE, String(Date.now() + SIGNED_IN_MS), token, {
        httpOnly: true,
        sameSite: "Lax",
        secure: c.req.header("Origin")?.startsWith("https:"),
        maxAge: SIGNED_IN_MS / SECOND,
      });
      return c.redirect(next, 303);
    })
    .use(async (c, next) => {
      const [, bearer = ""] = /^Bearer +(.*)/i.exec(c.req.header("Authorization") ?? "") ?? [];
      if (isSame(bearer, token) || Number(await getSignedCookie(c, token, COOKIE)) > Date.now()) return next();
      if (c.req.method === "GET" && c.req.header("Accept")?.includes("text/html")) {
        const { pathname, search } = new URL(c.req.url);
        return c.html(signInPage(pathname + search), 401);
      }
      throw new ApiError("unauthorized", 'sign in, or send the token as "Authorization: Bearer TOKEN"');
    });
}
