import { z } from "zod";
import { RULES } from "../../src/alerts/catalogue.js";
import { configSchema } from "../../src/config/schema.js";
import { OUTPUT_SCHEMAS } from "./outputs.js";

function toText(title: string, schema: z.ZodType, reused: "inline" | "ref" = "inline"): string {
  return `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: "input", reused }) }, null, 2)}\n`;
}

/** The text of each JSON Schema in schemas/, by file name. */
export function jsonSchemaFiles(): [name: string, text: string][] {
  return [
    [
      "config.schema.json",
      toText("crawlwatch.yaml", configSchema({ folder: ".", timezone: "UTC", rules: RULES }), "ref"),
    ],
    ...Object.entries(OUTPUT_SCHEMAS).map(([command, schema]): [string, string] => [
      `${command}-output.schema.json`,
      toText(`crawlwatch ${command} --format json`, schema),
    ]),
  ];
}
