import type { Severity } from "../alerts/episode.js";
import { type Config, hostConfig } from "../config/config.js";

/** The webhook's name in the outbox. Its URL is a secret. */
export const WEBHOOK = "webhook";

export interface Recipient {
  /** An address, or `WEBHOOK`. */
  name: string;
  hearsOfRuns: boolean;
  hearsOf(host: string | null, severity: Severity): boolean;
}

export function addressesOf(config: Config): string[] {
  if (config.email === undefined) return [];
  const lists = [config.email.to, config.email.critical];
  for (const { recipients } of Object.values(config.hosts))
    lists.push(recipients?.warning ?? [], recipients?.critical ?? []);
  return [...new Set(lists.flat())];
}

export function recipientsOf(config: Config, hasWebhook: boolean): Recipient[] {
  const { to = [], critical = [] } = config.email ?? {};
  const people = addressesOf(config).map(
    (name): Recipient => ({
      name,
      hearsOfRuns: to.includes(name),
      hearsOf(host, severity) {
        const own = hostConfig(config, host).recipients;
        if (to.includes(name) || own?.warning?.includes(name)) return true;
        return severity === "critical" && [...critical, ...(own?.critical ?? [])].includes(name);
      },
    }),
  );
  return hasWebhook ? [...people, { name: WEBHOOK, hearsOfRuns: true, hearsOf: () => true }] : people;
}
