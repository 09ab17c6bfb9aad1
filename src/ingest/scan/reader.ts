import type { ReadOptions } from "../../config/config.js";
import { searchTokens } from "../../crawlers/catalogue.js";
import type { Verifier } from "../../crawlers/verifier.js";
import { createParser } from "../../formats/detect.js";
import type { LineParser } from "../../formats/entry.js";
import { createOutliner, encodedLineTokens } from "../../formats/layout.js";
import { createTimeParser } from "../../formats/times.js";
import { createJudge, type Judge } from "../judge.js";
import { sourceOf } from "../options.js";
import type { ReadSettings } from "../piece.js";
import { CrawlerModels } from "./alike/crawler-models.js";
import { CutLine } from "./alike/cut-line.js";
import { Models } from "./alike/models.js";
import type { Origin } from "./kinds.js";
import { UnparsedLines } from "./rejected.js";
import type { Haystack } from "./search.js";
import { VisitorReader } from "./visitors/visitor-reader.js";

/** All that reading one kind of log takes. It is kept from piece to piece, for what it has learnt. */
export interface LogReader {
  options: ReadOptions;
  parse: LineParser;
  judge: Judge;
  origin: Origin;
  /** Undefined in a log without user agents, where any line may be a crawler's. */
  tokens: string[] | undefined;
  models: CrawlerModels;
  unparsed: UnparsedLines;
  visitors: VisitorReader;
}

/** A piece has one header throughout, and its parser is used again, so no header line may change it. */
function deafToHeaders(parse: LineParser, prefix: string | undefined): LineParser {
  if (prefix === undefined) return parse;
  return (line) => (line.startsWith(prefix, line.startsWith("\xef\xbb\xbf") ? 3 : 0) ? null : parse(line));
}

export function createLogReader(
  { options, layout }: ReadSettings,
  header: string | undefined,
  haystack: Haystack,
  verifier: Verifier,
): LogReader {
  const hasAgents = !layout.missing.includes("user_agent");
  const parse = deafToHeaders(createParser(layout, options, header), layout.headerPrefix);
  const judge = createJudge(options, verifier, hasAgents);
  const outline = createOutliner(layout, options, header);
  const line = new CutLine(haystack, createTimeParser(options.logTimezone));
  return {
    options,
    parse,
    judge,
    origin: { source: sourceOf(options), layer: options.layer ?? layout.layer, host: options.host ?? null },
    tokens: hasAgents ? [...searchTokens(options), ...encodedLineTokens(layout)] : undefined,
    models: new CrawlerModels(new Models(line, outline), judge),
    unparsed: new UnparsedLines(options, verifier),
    visitors: new VisitorReader(new Models(line, outline), parse),
  };
}
