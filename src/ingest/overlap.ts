// A log belongs to one source. If two sources both read it, each would take its rows from the other on every run.
import type { ReadOptions } from "../config/config.js";
import { namesCrawler } from "../crawlers/catalogue.js";
import { Failure } from "../errors.js";
import type { Holder } from "./ledger.js";

/** The source that holds the log has yet to list its inputs, so it is not known whether the log moved or is in both. */
export class Undecided extends Error {}

/** The sources of one ingest. */
export interface Sources {
  all: Set<string>;
  unlisted: Set<string>;
}

/** Throws unless a log that has these holders, and begins with these lines, may be read with these options. */
export function refuseOverlap(holders: Holder[], sources: Sources, beginning: Buffer, options: ReadOptions): void {
  const rivals = holders.filter(({ source }) => sources.all.has(source));
  if (rivals.length === 0) return;
  // Two servers can log the same health checks, but not the same crawl.
  const isTelling = namesCrawler(beginning.toString("latin1"), options);
  const rival = rivals.find(
    ({ isMet, hasSameName, hasSameMarks }) => isMet && (hasSameName || (hasSameMarks && isTelling)),
  );
  if (rival !== undefined) {
    throw new Failure(
      `the sources "${rival.source}" and "${options.source}" both have it among their inputs` +
        `${rival.hasSameName ? "" : ", under different names"}, and it stays with "${rival.source}"; ` +
        "narrow one source's input so that they do not overlap",
    );
  }
  if (rivals.some(({ source }) => sources.unlisted.has(source))) throw new Undecided();
}
