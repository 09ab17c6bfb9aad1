import { Command, type Option } from "commander";
import { COMMANDS } from "../../src/cli/commands.js";
import { addCommonFlags } from "../../src/cli/options.js";
import { groupBy } from "../../src/lists.js";

function defineAll(): Promise<Command[]> {
  return Promise.all(
    Object.entries(COMMANDS).map(async ([name, [summary, load]]) => {
      const command = new Command(name).description(summary);
      (await load()).define(command);
      return addCommonFlags(command);
    }),
  );
}

export async function commands(): Promise<string[]> {
  return (await defineAll()).map((command) => {
    const usage = `${command.name()}${command.usage().replace("[options]", "")}`;
    return `- \`${usage}\`: ${command.description()}`;
  });
}

/** Each flag, under the names of the commands to which it means the same. */
export async function flags(): Promise<string[]> {
  const all = await defineAll();
  const uses = all.flatMap((command) =>
    command.options.filter(({ hidden }) => !hidden).map((option) => ({ name: command.name(), line: lineOf(option) })),
  );
  const described = [...groupBy(uses, ({ line }) => line)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([line, own]) => ({
      line,
      takers: own.length === all.length ? "Every command" : own.map(({ name }) => name).join(", "),
    }));
  return [...groupBy(described, ({ takers }) => takers)].flatMap(([takers, own]) => [
    `**${takers}**`,
    "",
    ...own.map(({ line }) => line),
    "",
  ]);
}

function lineOf({ flags, description, argChoices, defaultValue }: Option): string {
  const usage = argChoices === undefined ? flags : flags.replace(/<.*>/, argChoices.join("|"));
  return `- \`${usage}\`: ${description}${defaultValue === undefined ? "" : ` (default: ${defaultValue})`}`;
}
