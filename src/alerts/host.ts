// One host up to the moment judged, and what the rules can ask about it. Times are epoch milliseconds.
import type { Config, HostConfig } from "../config/config.js";
import { query } from "../store/queries.js";
import { DAY } from "../time.js";
import type { Asker, Question } from "./asker.js";
import { BASELINE, type Series } from "./series.js";
import type { Source } from "./sources.js";
import { remembered } from "./statistics.js";

/** The columns of queries/alerts/slots.sql. */
export type Slots = Series<
  "requests" | "pages" | "googlebot" | "good" | "timed" | "logMs" | "firstGood" | "lastGood" | "unverified" | "proxied"
>;

/** The columns of queries/alerts/signal.sql. */
export type Signal = Series<"last" | "bad" | "googlebot" | "fresh" | "starts" | "low" | "high" | "status">;

/** The answers that a rule counts. */
export interface Counts {
  answer: "server-error" | "rate-limited" | "timeout" | "refused" | "gone" | "redirect" | "good";
  /** Only of URLs that used to answer. */
  turned?: boolean;
  /** Each URL only as it turns, because its repeats make ordinary churn look like an incident. */
  once?: boolean;
}

/** What is usual at a time, and the longest window that ends then, lie within this much before it. */
export const MEMORY = BASELINE + 8 * DAY;

export interface HostFacts {
  name: string | null;
  /** True if the logs name no host, and `name` was given to them. */
  isGiven: boolean;
  at: number;
  settings: HostConfig & Pick<Config, "timezone" | "segments">;
  sources: Source[];
  /** When its logs begin, if that is still known. */
  first: number;
}

export class Host implements HostFacts {
  declare readonly name: string | null;
  declare readonly isGiven: boolean;
  declare readonly at: number;
  declare readonly settings: HostFacts["settings"];
  declare readonly sources: Source[];
  declare readonly first: number;

  /** `from` is the earliest time from which a rule that reads slots or signals judges. */
  constructor(
    facts: HostFacts,
    readonly asker: Asker,
    private readonly id: number,
    private readonly from: number,
  ) {
    Object.assign(this, facts);
  }

  /** Its slots and signals begin here. */
  get earliest(): number {
    return this.about({}).from;
  }

  /** The rows that a file in queries/alerts gives for this host. The question's times default to all that is judged. */
  rows<T>(name: string, question: Partial<Question> = {}): Promise<T[]> {
    return this.asker.rows(query(`alerts/${name}`), this.about(question));
  }

  series<Column extends string>(name: string, question: Partial<Question> = {}): Promise<Series<Column>> {
    return this.asker.series(name, this.about(question));
  }

  private readonly loaded = remembered(
    (key: string): Promise<Series<string>> => this.series(...(JSON.parse(key) as [string, Question])),
  );

  slots(): Promise<Slots> {
    return this.loaded('["slots"]');
  }

  signal({ answer, turned = false, once = false }: Counts): Promise<Signal> {
    return this.loaded(JSON.stringify(["signal", { answer, turned, once }]));
  }

  /** Hosts that share a source ask the same question of it, and share the answer. */
  sourceLines<Column extends string>(source: string): Promise<Series<Column>> {
    return this.asker.series("source-lines", { source, from: this.earliest, until: this.at + 1 });
  }

  /** The hours in which visitors were logged. */
  visitorHours(): Promise<Series<"lines">> {
    return this.loaded(JSON.stringify(["visitors", { step: DAY / 24, status: 0, only_bad: false }]));
  }

  private about(question: Partial<Question>): Question {
    const { from = this.from - MEMORY, until = this.at + 1 } = question;
    // Nothing is logged long before the host's first line, and a question about those days would list each of them.
    const earliest = Math.min(...this.sources.map(({ spans }) => spans[0]?.started ?? this.at), this.at) - 2 * DAY;
    return { ...question, host_id: this.id, from: Math.max(from, Math.floor(earliest / DAY) * DAY), until } as Question;
  }
}
