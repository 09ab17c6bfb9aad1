// The webhook and the heartbeat. Their URLs are secrets, so errors name the variable and quote nothing.
import { Failure } from "../errors.js";
import { SECOND } from "../time.js";
import type { Letter } from "./letter.js";
import { credentialsOf } from "./secrets.js";
import { renderSlack } from "./text.js";

const TIMEOUT_MS = 10 * SECOND;

async function call(variable: string, address: string, request: RequestInit): Promise<void> {
  const url = /^https?:/i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (url === undefined) throw new Failure(`${variable} is not a URL that starts with https://`);
  const headers = new Headers(request.headers);
  const { user, password } = credentialsOf(url);
  // fetch refuses credentials inside a URL.
  if (user) headers.set("authorization", `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`);
  url.username = url.password = "";
  const response = await fetch(url, { ...request, headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: Error & { cause?: { code?: string } }) => {
      throw new Failure(`no answer (${error.cause?.code ?? error.name}); check ${variable}`);
    },
  );
  await response.body?.cancel();
  if (!response.ok) throw new Failure(`the answer was ${response.status}; check ${variable}`);
}

export function postWebhook(url: string, letter: Letter): Promise<void> {
  return call("CRAWLWATCH_WEBHOOK_URL", url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text: renderSlack(letter), unfurl_links: false, unfurl_media: false }),
    // A redirect would turn the POST into a GET, whose 200 would pass for delivery.
    redirect: "manual",
  });
}

export function callHeartbeat(url: string): Promise<void> {
  return call("CRAWLWATCH_HEARTBEAT_URL", url, {});
}
