// Rules ask about one host at a time. The questions that are open together go to DuckDB as one query, so that the number
// of queries grows with neither the hosts nor their episodes.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Connection } from "../store/connection.js";
import { fillIn, query, sqlLiteral } from "../store/queries.js";
import { Series } from "./series.js";

type Value = number | string | boolean | string[] | null;

/** A row of the table `asks`. Times are epoch milliseconds. */
export type Question = { from: number; until: number } & Record<string, Value>;

interface Batch {
  questions: Question[];
  /** Of each question as JSON, so that one asked twice is answered once. */
  ids: Map<string, number>;
  /** One for each question. */
  answers: Promise<unknown[]>;
}

function typeOf(values: Value[]): string | string[] {
  const known = values.find((value) => value !== null);
  if (Array.isArray(known)) return ["VARCHAR"];
  if (typeof known === "number") return values.every((value) => Number.isSafeInteger(value ?? 0)) ? "BIGINT" : "DOUBLE";
  return typeof known === "boolean" ? "BOOLEAN" : "VARCHAR";
}

export class Asker {
  private readonly open = new Map<string, Batch>();
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly signal?: AbortSignal,
  ) {}

  /** The rows that a query gives under this question's `id`. */
  rows<T>(sql: string, question: Question): Promise<T[]> {
    return this.ask(sql, question, async (questions) => {
      const answers = questions.map((): T[] => []);
      for (const row of await this.connection.all<T & { id: number }>(sql)) answers[row.id]?.push(row);
      return answers;
    });
  }

  /** The same for a file in queries/alerts that gives numbers in the order of `id` and `time`. */
  series<Column extends string>(name: string, question: Question): Promise<Series<Column>> {
    const sql = query(`alerts/${name}`);
    return this.ask(sql, question, async (questions) => {
      // A flag that any question has set is a parameter too, by which the query can leave out a whole branch.
      const flags = Object.keys(question).filter((flag) => sql.includes(`$${flag}`));
      const parameters = Object.fromEntries(flags.map((flag) => [flag, questions.some((each) => each[flag])]));
      const { id: ids = [], ...columns } = await this.connection.columns(sql, parameters);
      let row = 0;
      return questions.map((_, id) => {
        const first = row;
        while (ids[row] === id) row++;
        const own = Object.entries(columns).map(([column, values]) => [column, values.subarray(first, row)]);
        return new Series<Column>(Object.fromEntries(own));
      });
    });
  }

  private async ask<T>(key: string, question: Question, answer: (questions: Question[]) => Promise<T[]>): Promise<T> {
    let batch = this.open.get(key);
    if (batch === undefined) {
      const questions: Question[] = [];
      const answers = this.running.then(async () => {
        // Every host that the last answer woke gets to its next question first.
        await nextTurn();
        this.open.delete(key);
        this.signal?.throwIfAborted();
        await this.pose(questions);
        return answer(questions);
      });
      this.running = answers;
      batch = { questions, ids: new Map(), answers };
      this.open.set(key, batch);
    }
    const text = JSON.stringify(question);
    const id = batch.ids.get(text) ?? batch.questions.push(question) - 1;
    batch.ids.set(text, id);
    return (await batch.answers)[id] as T;
  }

  private async pose(questions: Question[]): Promise<void> {
    const types = Object.keys(questions[0] ?? {}).map((name) => [
      name,
      typeOf(questions.map((each) => each[name] ?? null)),
    ]);
    const shape = sqlLiteral(JSON.stringify([{ id: "INTEGER", ...Object.fromEntries(types) }]));
    await this.connection.run(fillIn("alerts/asks", shape), {
      asks: JSON.stringify(questions.map((question, id) => ({ id, ...question }))),
      from: questions.reduce((least, { from }) => Math.min(least, from), Number.POSITIVE_INFINITY),
      until: questions.reduce((most, { until }) => Math.max(most, until), 0),
    });
  }
}
