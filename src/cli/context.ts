import { existsSync } from "node:fs";
import { RULES } from "../alerts/catalogue.js";
import { type Config, DEFAULT_CONFIG } from "../config/config.js";
import type { StoreOptions } from "../store/open.js";
import type { Store } from "../store/store.js";
import { SECOND } from "../time.js";
import { type Log, log as stderrLog } from "./log.js";
import type { CommonFlags } from "./options.js";

/** What every command starts from: the configuration with flags applied, and the effects. */
export interface Context {
  config: Config;
  offline: boolean;
  log: Log;
  /** Holds the database only while `work` runs. */
  withStore<T>(access: StoreOptions["access"], work: (store: Store) => Promise<T>): Promise<T>;
}

export const CONFIG_FILES = ["crawlwatch.yaml", "crawlwatch.yml"] as const;

async function findConfig(flags: CommonFlags): Promise<Config> {
  const file = flags.config ?? CONFIG_FILES.find((name) => existsSync(name));
  if (file === undefined) return DEFAULT_CONFIG;
  const { loadConfig } = await import("../config/load.js");
  return loadConfig(file, RULES);
}

export async function createContext(flags: CommonFlags, log: Log = stderrLog): Promise<Context> {
  const found = await findConfig(flags);
  const config = { ...found, db: flags.db ?? found.db };
  const lockWaitSeconds = Number.parseFloat(process.env.CRAWLWATCH_LOCK_WAIT_SECONDS ?? "");
  return {
    config,
    offline:
      flags.offline === true ||
      config.offline === true ||
      !["", "0", "false"].includes(process.env.CRAWLWATCH_OFFLINE ?? ""),
    log,
    async withStore(access, work) {
      const { openStore } = await import("../store/open.js");
      const store = await openStore(config.db, {
        access,
        memoryLimit: process.env.CRAWLWATCH_MEMORY_LIMIT ?? config.memoryLimit,
        lockWaitMs: Number.isNaN(lockWaitSeconds) ? undefined : lockWaitSeconds * SECOND,
        onLocked: (holder) => log.info(`waiting for ${holder} to let go of ${config.db}`),
      });
      try {
        return await work(store);
      } finally {
        store.close();
      }
    },
  };
}
