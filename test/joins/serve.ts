import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Serves `files` on loopback until the test ends. A number is a status, and any other path gets 404. */
export async function serve(files: Record<string, string | Buffer | number> = {}) {
  const asked: { url?: string; authorization?: string }[] = [];
  const server = createServer(({ url, headers }, response) => {
    asked.push({ url, authorization: headers.authorization });
    const body = files[url ?? ""] ?? 404;
    if (typeof body === "number") response.writeHead(body).end();
    else response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, files, asked };
}
