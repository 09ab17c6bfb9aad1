import { setTimeout as sleep } from "node:timers/promises";
import type { WebhookFormat } from "../../config/config.js";
import { Failure } from "../../errors.js";
import { HOUR, SECOND } from "../../time.js";
import { call, parseHttpUrl } from "../http.js";
import type { Letter } from "../letter.js";
import { refusalOf } from "./answer.js";
import { formatOf, PAYLOADS } from "./services.js";

const VARIABLE = "CRAWLWATCH_WEBHOOK_URL";

/** The database stays locked meanwhile, and other commands wait 30 seconds for it. */
const MAX_WAIT_MS = 20 * SECOND;
const MAX_TRIES = 4;
/** A wrong Retry-After must not silence the alerts for good. */
const MAX_DEFERRAL_MS = 6 * HOUR;

/** The service asked for a longer pause than a run can wait. */
export class Deferred extends Failure {
  constructor(
    message: string,
    readonly until: number,
  ) {
    super(message);
  }
}

/** Posts the letter in the shape of the service, which `forced` names where the address does not. */
export async function postWebhook(
  address: string,
  letter: Letter,
  forced?: WebhookFormat,
  signal?: AbortSignal,
): Promise<void> {
  const url = parseHttpUrl(VARIABLE, address);
  const format = forced ?? formatOf(url);
  const request: RequestInit = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(PAYLOADS[format](letter, url)),
    // A redirect would turn the POST into a GET, whose 200 would pass for delivery.
    redirect: "manual",
  };
  const target = new URL(url);
  // Discord otherwise answers before it has saved the message, and does not report that it could not.
  if (format === "discord") target.searchParams.set("wait", "true");

  const deadline = Date.now() + MAX_WAIT_MS;
  for (let tries = 1; ; tries++) {
    const refusal = await refusalOf(await call(VARIABLE, target, request), format, url);
    if (refusal === undefined) return;
    const { problem, waitMs } = refusal;
    if (waitMs === undefined) throw new Failure(problem);
    const until = Date.now() + Math.min(waitMs, MAX_DEFERRAL_MS);
    const canWait = tries < MAX_TRIES && until <= deadline;
    // Timers can fire a millisecond early.
    const hasWaited = canWait && (await sleep(Math.ceil(waitMs) + 10, true, { signal }).catch(() => false));
    if (!hasWaited) throw new Deferred(problem, until);
  }
}
