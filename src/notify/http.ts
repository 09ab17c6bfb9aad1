// Calls to the webhook and the heartbeat. Their URLs are secrets, so errors name the variable instead.
import { Failure } from "../errors.js";
import { SECOND } from "../time.js";
import { credentialsOf } from "./secrets.js";

const TIMEOUT_MS = 10 * SECOND;

export function parseHttpUrl(variable: string, address: string): URL {
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new Failure(`${variable} is not a URL that starts with https://`);
}

export function call(variable: string, address: URL, request: RequestInit = {}): Promise<Response> {
  const url = new URL(address);
  const headers = new Headers(request.headers);
  const { user, password } = credentialsOf(url);
  // fetch refuses credentials inside a URL.
  if (user) headers.set("authorization", `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`);
  url.username = url.password = "";
  return fetch(url, { ...request, headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: Error & { cause?: { code?: string } }) => {
      throw new Failure(`no answer (${error.cause?.code ?? error.name}); check ${variable}`);
    },
  );
}

export async function callHeartbeat(address: string): Promise<void> {
  const variable = "CRAWLWATCH_HEARTBEAT_URL";
  const response = await call(variable, parseHttpUrl(variable, address));
  await response.body?.cancel();
  if (!response.ok) throw new Failure(`the answer was ${response.status}; check ${variable}`);
}
