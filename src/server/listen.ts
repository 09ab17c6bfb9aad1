import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Context } from "../app/context.js";
import { Failure, messageOf, UsageError } from "../errors.js";
import { MINUTE } from "../time.js";
import { createApp } from "./app.js";
import { isLoopback } from "./guards.js";

/** A client that stops reading a download would hold the database for good. The longest query must fit in this. */
const SILENCE_MS = 6 * MINUTE;

export interface ListenOptions {
  /** 0 picks a free one. */
  port: number;
  listen: string;
  token?: string;
}

export interface Listening {
  url: string;
  /** Ends the open requests too, which cancels their queries. */
  close(): Promise<void>;
}

export async function listen(context: Context, options: ListenOptions): Promise<Listening> {
  if (options.token === undefined && !isLoopback(options.listen)) {
    throw new UsageError(
      `--listen ${options.listen} lets other machines read the crawl; set CRAWLWATCH_TOKEN to a long random text first`,
    );
  }
  const server = createServer(getRequestListener(createApp(context, options.token).fetch)).setTimeout(SILENCE_MS);
  await once(server.listen(options.port, options.listen), "listening").catch((error: unknown) => {
    throw new Failure(`cannot serve: ${messageOf(error)}; choose another --port or --listen`);
  });
  const { address, family, port } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
