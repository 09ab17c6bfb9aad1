import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A web server on loopback that keeps what it gets. It gives `answers` in turn, and then repeats the last. */
export async function startWebhook(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    requests.push({ path: request.url, raw, json: raw && JSON.parse(raw), at: Date.now() });
    const { status = 200, headers, body = "" } = answers[requests.length - 1] ?? answers.at(-1) ?? {};
    response.writeHead(status, headers).end(typeof body === "function" ? body(requests.at(-1)) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
