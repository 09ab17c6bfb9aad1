import { Failure, messageOf, UsageError } from "../errors.js";
import { openDestination } from "../export/destination.js";
import { exportViews, type ViewSummary } from "../export/export.js";
import { withoutCredentials } from "../sources/buckets/url.js";
import type { Context } from "./context.js";

/** Writes the views as Parquet to a folder or a bucket's URL. */
export async function exportTo({ withStore }: Context, destination: string): Promise<ViewSummary[]> {
  if (["", "-"].includes(destination)) throw new UsageError("export writes many files; name a folder or a bucket URL");
  // Opening the database first keeps a mistyped --db from leaving a folder behind.
  await withStore("read", async () => {});
  return openDestination(destination)
    .then((opened) => exportViews((work) => withStore("read", work), opened))
    .catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      const advice = error instanceof Failure ? "" : "; put that right and export again, which completes what is there";
      throw new Failure(`cannot export to ${withoutCredentials(destination)}: ${messageOf(error)}${advice}`);
    });
}
