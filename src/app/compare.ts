import { checkScope } from "../reports/scope.js";
import { type Comparison, compare as compareStored } from "../reports/search-console/compare.js";
import { readExports } from "../reports/search-console/read.js";
import { saveExports } from "../reports/search-console/stored.js";
import type { Context } from "./context.js";
import type { ScopeOptions } from "./scope.js";

/** Keeps a Search Console export and sets it beside the logs. Without one, it compares all that are kept. */
export async function compare(
  { config, withStore }: Context,
  path: string | undefined,
  options: ScopeOptions,
): Promise<Comparison> {
  const { host, from, to, timezone } = options;
  checkScope(options);
  const exports = path === undefined ? [] : await readExports(path, host, [config.db]);
  return withStore(path === undefined ? "read" : "write", async (store) => {
    if (exports.length > 0) await saveExports(store, exports, timezone ?? config.timezone);
    return compareStored(store, exports, { host, from, to, timezone });
  });
}
