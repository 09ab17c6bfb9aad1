import type { Command } from "commander";
import { Failure, messageOf, UsageError } from "../errors.js";
import { openDestination } from "../export/destination.js";
import { exportViews } from "../export/export.js";
import { withoutCredentials } from "../sources/buckets/url.js";
import { createContext } from "./context.js";
import { addOutputFlags, type CommonFlags, type OutputFlags } from "./options.js";
import { print } from "./print.js";

async function runExport(destination: string, flags: CommonFlags & OutputFlags): Promise<void> {
  if (["", "-"].includes(destination)) throw new UsageError("export writes many files; name a folder or a bucket URL");
  const { config, withStore } = await createContext(flags);
  // Opening the database first keeps a mistyped --db from leaving a folder behind.
  await withStore("read", async () => {});
  const views = await openDestination(destination)
    .then((opened) => exportViews((work) => withStore("read", work), opened))
    .catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      const advice = error instanceof Failure ? "" : "; put that right and export again, which completes what is there";
      throw new Failure(`cannot export to ${withoutCredentials(destination)}: ${messageOf(error)}${advice}`);
    });

  const rows = views.map((view) => ({ ...view }));
  const isEmpty = views.every((view) => view.rows === 0);
  const text = isEmpty
    ? `${config.db} holds no requests, so ${destination} has none.`
    : `${destination} is up to date with ${config.db}. The last three columns count days, in UTC.`;
  await print(
    {
      json: { destination, views },
      rows,
      blocks: [
        { kind: "text", text },
        { kind: "table", rows },
      ],
    },
    flags,
  );
}

export function define(command: Command): void {
  addOutputFlags(command).argument("<dest>", "a folder, or an s3://, gs:// or az:// URL").action(runExport);
}
