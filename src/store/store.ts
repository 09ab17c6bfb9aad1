import type { DuckDBConnection } from "@duckdb/node-api";
import { Connection } from "./connection.js";
import { endStream } from "./streams.js";

export type { Parameters, Row } from "./connection.js";

/** A database file that this process has open. */
export interface OpenFile {
  connect(): Promise<DuckDBConnection>;
  close(): void;
}

/** An open database. Its own connection is the one that writes. */
export class Store extends Connection {
  private constructor(
    readonly path: string,
    private readonly file: OpenFile,
    connection: DuckDBConnection,
  ) {
    super(connection);
  }

  static async on(path: string, file: OpenFile): Promise<Store> {
    return new Store(path, file, await file.connect());
  }

  /** Gives a piece of work a connection of its own, which sees what is committed. The signal stops its queries. */
  async connect<T>(work: (connection: Connection) => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    const connection = await this.file.connect();
    let timer: NodeJS.Timeout | undefined;
    // An interrupt that comes between two statements is lost, so it is repeated.
    const stop = (): void => {
      timer = setInterval(() => connection.interrupt(), 5);
    };
    signal?.addEventListener("abort", stop);
    try {
      signal?.throwIfAborted();
      return await work(new Connection(connection));
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", stop);
      clearInterval(timer);
      await endStream(connection);
      connection.closeSync();
    }
  }

  close(): void {
    this.connection.closeSync();
    this.file.close();
  }
}
