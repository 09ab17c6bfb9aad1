import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { messageOf, UsageError } from "../errors.js";
import { packageFile } from "../package-files.js";
import { COMMANDS } from "./commands.js";
import { log } from "./log.js";
import { addCommonFlags } from "./options.js";

function createProgram(): Command {
  const { version, description }: { version: string; description: string } = JSON.parse(
    readFileSync(packageFile("package.json"), "utf8"),
  );
  return addCommonFlags(new Command("crawlwatch"))
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
}

async function main(args: string[]): Promise<void> {
  const program = createProgram();
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (!args.includes(name)) continue;
    (await load()).define(command);
    addCommonFlags(command);
  }
  // The common flags may also stand before the command.
  program.hook("preSubcommand", (_, command) => {
    for (const [key, value] of Object.entries(program.opts())) command.setOptionValue(key, value);
  });
  await program.parseAsync(args, { from: "user" });
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before we finish.
  if (error.code === "EPIPE") process.exit();
  log.error(`cannot write the result: ${error.message}`);
  process.exit(1);
});

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    log.error(process.env.CRAWLWATCH_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
});
