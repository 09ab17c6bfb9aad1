// The URLs that hold passwords and tokens. They come from the environment and are never printed or stored.
import { unescape as percentDecode } from "node:querystring";

export interface Secrets {
  smtpUrl?: string;
  webhookUrl?: string;
  heartbeatUrl?: string;
}

/** Shorter pieces are not worth hiding, and hiding them would garble every message. */
const MIN_SECRET_LENGTH = 4;

export function readSecrets(env: NodeJS.ProcessEnv): Secrets {
  // `docker run --env-file` keeps the quotes that a shell would remove.
  const read = (name: string): string | undefined => env[name]?.trim().replace(/^(["'])(.*)\1$/, "$2") || undefined;
  return {
    smtpUrl: read("CRAWLWATCH_SMTP_URL"),
    webhookUrl: read("CRAWLWATCH_WEBHOOK_URL"),
    heartbeatUrl: read("CRAWLWATCH_HEARTBEAT_URL"),
  };
}

export function credentialsOf(url: URL): { user: string; password: string } {
  return { user: percentDecode(url.username), password: percentDecode(url.password) };
}

function formsOf(secret: string): string[] {
  if (!URL.canParse(secret)) return [secret];
  const url = new URL(secret);
  const { user, password } = credentialsOf(url);
  // A mail server that quotes the refused command quotes it in base64.
  const sent = password ? [password, `\0${user}\0${password}`].map((text) => Buffer.from(text).toString("base64")) : [];
  return [secret, url.href, ...sent, url.password, password];
}

/** Hides the secrets in text that a server or a library wrote. */
export function redact(text: string, secrets: Secrets): string {
  return Object.values(secrets)
    .flatMap((secret: string | undefined) => (secret === undefined ? [] : formsOf(secret)))
    .filter((form) => form.length >= MIN_SECRET_LENGTH)
    .reduce((result, form) => result.replaceAll(form, "[hidden]"), text);
}
