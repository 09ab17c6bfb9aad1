import { MAX_HOSTS, OTHER } from "./kind-ids.js";

/** Anyone can send any Host header, so one ingest takes only so many that no verified crawler has asked for. */
export class VisitorHosts {
  private readonly unverified = new Set<string>();

  constructor(private readonly isVerified: (host: string) => boolean) {}

  /** The name to store a visitor's request under. */
  nameFor(host: string | null): string | null {
    if (host === null || this.isVerified(host)) return host;
    if (this.unverified.size < MAX_HOSTS) this.unverified.add(host);
    return this.unverified.has(host) ? host : OTHER;
  }
}
