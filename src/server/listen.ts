import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Context } from "../app/context.js";
import { Failure, messageOf } from "../errors.js";
import { createApp } from "./app.js";

export interface ListenOptions {
  /** 0 picks a free one. */
  port: number;
  listen: string;
}

export interface Listening {
  url: string;
  /** Ends the open requests too, which cancels their queries. */
  close(): Promise<void>;
}

export async function listen(context: Context, options: ListenOptions): Promise<Listening> {
  const server = createServer(getRequestListener(createApp(context).fetch, { overrideGlobalObjects: false }));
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
