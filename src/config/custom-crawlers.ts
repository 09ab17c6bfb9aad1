// The key `customCrawlers`.
import { z } from "zod";
import { isTakenName } from "../crawlers/catalogue.js";
import { type CustomCrawler, longestWord, PURPOSES } from "../crawlers/known.js";
import { canonicalPrefix } from "../crawlers/range-files.js";
import * as values from "./values.js";
import { oneOrMore, section, typed } from "./values.js";

/** Each costs a pass over every log. */
const MAX_CUSTOM_CRAWLERS = 50;

const LOOKS_LIKE_PREFIX = /^(?:[\d.]+|[\da-f]*:[\da-f:.]*)(?:\/\d*)?$/i;

const name = typed("a name without commas, and not that of a group or of Google's crawlers", (text) =>
  /^[^,\n]{1,60}$/.test(text) && !isTakenName(text) ? text : undefined,
);

const token = typed("a part of the user agent with at least three letters in a row, such as AhrefsBot", (text) =>
  /^[ -~]{3,60}$/.test(text) && longestWord(text).length >= 3 ? text : undefined,
);

function rangesSchema(folder: string): z.ZodType<string[]> {
  const range = values.text.transform((text, context) => {
    try {
      return LOOKS_LIKE_PREFIX.test(text) ? canonicalPrefix(text) : values.location(folder).parse(text);
    } catch {
      const message = "must be a range no wider than /8, such as 198.51.100.0/24, or a file or URL without a password";
      context.issues.push({ code: "custom", input: text, message });
      return z.NEVER;
    }
  });
  return oneOrMore(range).refine(
    (ranges) => ranges.length === 1 || ranges.every((text) => LOOKS_LIKE_PREFIX.test(text)),
    "must be either ranges, or one file or URL",
  );
}

export function customCrawlersSchema(folder: string): z.ZodType<CustomCrawler[]> {
  const crawler = section({
    name: name.describe("What reports and --crawler call it."),
    token: token.describe("What its user agent says, in any letter case."),
    ranges: rangesSchema(folder).optional().describe("Its addresses: ranges, or a list's file or URL."),
    operator: values.text.optional().describe("Who runs it."),
    purpose: z
      .enum(PURPOSES, `must be one of ${PURPOSES.join(", ")}`)
      .optional()
      .describe("search, training or user-fetch."),
  });
  return oneOrMore(crawler)
    .refine((list) => list.length <= MAX_CUSTOM_CRAWLERS, `must not hold more than ${MAX_CUSTOM_CRAWLERS}`)
    .refine((list) => new Set(list.map(({ name }) => name.toLowerCase())).size === list.length, "repeats a name");
}
