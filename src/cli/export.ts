import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { exportTo } from "../app/export.js";
import { contextOf } from "./context.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

async function runExport(destination: string, flags: CommonOptions & OutputFlags): Promise<void> {
  const context = await contextOf(flags);
  const { config } = context;
  const views = await exportTo(context, destination);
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
