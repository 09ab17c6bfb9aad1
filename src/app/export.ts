import { findAlerts } from "../alerts/find.js";
import type { Config } from "../config/config.js";
import { Failure, messageOf, UsageError } from "../errors.js";
import { openDestination } from "../export/destination.js";
import { exportViews, type ViewSummary } from "../export/export.js";
import type { Facts } from "../export/tables.js";
import { crawlerVariables } from "../reports/crawlers.js";
import { withoutCredentials } from "../sources/buckets/url.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";

export async function factsOf(store: Store, config: Config): Promise<Facts> {
  const { alerts } = await findAlerts(store, { config });
  return { crawlers: crawlerVariables(config).crawler_facts ?? "[]", episodes: alerts };
}

/** Writes the views as Parquet to a folder or a bucket's URL. */
export async function exportTo({ config, withStore }: Context, destination: string): Promise<ViewSummary[]> {
  if (["", "-"].includes(destination)) throw new UsageError("export writes many files; name a folder or a bucket URL");
  // Opening the database first keeps a mistyped --db from leaving a folder behind.
  await withStore("read", async () => {});
  return openDestination(destination)
    .then((opened) =>
      exportViews(
        (work) => withStore("read", work),
        opened,
        (store) => factsOf(store, config),
      ),
    )
    .catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      const advice = error instanceof Failure ? "" : "; put that right and export again, which completes what is there";
      throw new Failure(`cannot export to ${withoutCredentials(destination)}: ${messageOf(error)}${advice}`);
    });
}
