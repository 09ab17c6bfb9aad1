import { z } from "zod";
import { RULES } from "../../src/alerts/catalogue.js";
import { configSchema } from "../../src/config/schema.js";

interface Schema {
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  anyOf?: Schema[];
}

const CONFIG = z.toJSONSchema(configSchema({ folder: ".", timezone: "UTC", rules: RULES }), { io: "input" }) as Schema;

/** Those of an object, which may be one of several things that a key takes. */
function keysOf(schema: Schema | undefined): [string, Schema][] {
  return [schema, ...(schema?.anyOf ?? [])].flatMap((one) => Object.entries(one?.properties ?? {}));
}

function linesOf(keys: [string, Schema][], indent = ""): string[] {
  return keys.flatMap(([key, schema]) => {
    const inner = key === "sources" ? [] : keysOf(schema).filter(([, { description }]) => description);
    return [`${indent}- \`${key}\`: ${schema.description}`, ...linesOf(inner, "  ")];
  });
}

const HOST_KEYS = keysOf(CONFIG.properties?.hosts?.additionalProperties);

export function topKeys(): string[] {
  const isHosts = ([key, { description }]: [string, Schema]): boolean =>
    HOST_KEYS.some(([name, schema]) => name === key && schema.description === description);
  return linesOf(keysOf(CONFIG).filter((entry) => !isHosts(entry)));
}

export function sourceKeys(): string[] {
  return linesOf(keysOf(CONFIG.properties?.sources));
}

export function hostKeys(): string[] {
  return linesOf(HOST_KEYS);
}
