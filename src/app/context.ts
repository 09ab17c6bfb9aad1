// What every use of crawlwatch starts from, whether the command line, the Node API or the server asks for it.
import { existsSync } from "node:fs";
import { RULES } from "../alerts/catalogue.js";
import { type Config, DEFAULT_CONFIG } from "../config/config.js";
import type { StoreOptions } from "../store/open.js";
import type { Store } from "../store/store.js";
import { SECOND } from "../time.js";

export interface Log {
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

export interface CommonOptions {
  db?: string;
  config?: string;
  offline?: boolean;
}

export interface Effects {
  log: Log;
  /** Told of what failed without stopping the work. It may stop the work by throwing. */
  fail(problems: string[]): void;
}

/** The configuration with the options applied, and the effects. */
export interface Context extends Effects {
  config: Config;
  memoryLimit?: string;
  offline: boolean;
  /** Holds the database only while `work` runs. */
  withStore<T>(access: StoreOptions["access"], work: (store: Store) => Promise<T>): Promise<T>;
}

export const CONFIG_FILES = ["crawlwatch.yaml", "crawlwatch.yml"] as const;

async function findConfig(options: CommonOptions): Promise<Config> {
  const file = options.config ?? CONFIG_FILES.find((name) => existsSync(name));
  if (file === undefined) return DEFAULT_CONFIG;
  const { loadConfig } = await import("../config/load.js");
  return loadConfig(file, RULES);
}

type ContextOptions = CommonOptions & Pick<StoreOptions, "lockWaitMs">;

export async function createContext(options: ContextOptions, effects: Effects): Promise<Context> {
  return contextWith(await findConfig(options), options, effects);
}

export function contextWith(found: Config, options: ContextOptions, effects: Effects): Context {
  const config = { ...found, db: options.db ?? found.db };
  const memoryLimit = process.env.CRAWLWATCH_MEMORY_LIMIT ?? config.memoryLimit;
  const lockWaitSeconds = Number.parseFloat(process.env.CRAWLWATCH_LOCK_WAIT_SECONDS ?? "");
  return {
    ...effects,
    config,
    memoryLimit,
    offline:
      options.offline === true ||
      config.offline === true ||
      !["", "0", "false"].includes(process.env.CRAWLWATCH_OFFLINE ?? ""),
    async withStore(access, work) {
      const { withStore } = await import("../store/open.js");
      const settings = {
        access,
        memoryLimit,
        lockWaitMs: Number.isNaN(lockWaitSeconds) ? options.lockWaitMs : lockWaitSeconds * SECOND,
        onNotice: effects.log.info,
      };
      return withStore(config.db, settings, work);
    },
  };
}

/** The files that a folder must not offer as logs. */
export function ownFiles({ db, file, htmlReport, metricsFile }: Config): string[] {
  return [db, file, htmlReport, metricsFile].filter((path) => path !== undefined);
}
