// Turns zod's issues into sentences about keys.
import { distance } from "fastest-levenshtein";
import type { z } from "zod";

export interface Problem {
  path: PropertyKey[];
  /** Follows the key's name. */
  text: string;
}

/** Keys under which people put secrets, and the variable that takes each instead. */
const SECRETS: [key: RegExp, variable: string][] = [
  [/webhook|slack/i, "CRAWLWATCH_WEBHOOK_URL"],
  [/heartbeat/i, "CRAWLWATCH_HEARTBEAT_URL"],
  [/smtp|^email\.(pass|user|auth|host|port|server|url)/i, "CRAWLWATCH_SMTP_URL"],
];

const squash = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");

function nearest(key: string, known: string[]): string | undefined {
  const typed = squash(key);
  const [best] = known.toSorted((a, b) => distance(typed, squash(a)) - distance(typed, squash(b)));
  if (best !== undefined && distance(typed, squash(best)) <= Math.max(2, typed.length / 3)) return best;
  return known.find((name) => squash(name).startsWith(typed) || typed.startsWith(squash(name)));
}

function unknownKey(path: PropertyKey[], known: string): Problem {
  const variable = SECRETS.find(([key]) => key.test(path.join(".")))?.[1];
  if (variable) return { path, text: `does not belong in this file, which holds no secrets; set ${variable} instead` };
  const meant = known === "" ? undefined : nearest(String(path.at(-1)), known.split(", "));
  return { path, text: `is not a known key; ${meant ? `did you mean "${meant}"?` : `known here: ${known || "none"}`}` };
}

const isWrongKind = (issue: z.core.$ZodIssue): boolean =>
  issue.path.length === 0 &&
  (issue.code === "invalid_type" ||
    (issue.code === "invalid_union" && issue.errors.every((issues) => issues.some(isWrongKind))));

export function problemsOf(issues: z.core.$ZodIssue[], parent: PropertyKey[] = []): Problem[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...issue.path];
    if (issue.code === "unrecognized_keys") return issue.keys.map((key) => unknownKey([...path, key], issue.message));
    if (issue.code !== "invalid_union") return [{ path, text: issue.message }];
    // Of "one or a list", only the form that the user chose has anything useful to say.
    return problemsOf(issue.errors.find((form) => !form.some(isWrongKind)) ?? issue.errors[0] ?? [], path);
  });
}

/** `sources[1].input`. */
export function keyName(path: PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return steps.join("").slice(1) || "the file";
}
