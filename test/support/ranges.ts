import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { BUILT_IN_LISTS } from "../../src/crawlers/built-in.js";

/** A range list in the published shape. */
export function listJson(day: string, prefixes: string[]): string {
  return JSON.stringify({
    creationTime: `${day}T00:00:00.000000`,
    prefixes: prefixes.map((prefix) => (prefix.includes(":") ? { ipv6Prefix: prefix } : { ipv4Prefix: prefix })),
  });
}

export function builtInPrefixes(list = "common-crawlers"): string[] {
  return BUILT_IN_LISTS.find((copy) => copy.list === list)?.prefixes ?? ["192.0.2.0/24"];
}

/** Serves `files` by name on loopback until the test ends. A function answers for itself. */
export async function serveLists(files) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(1);
    asked.push(name);
    if (typeof files[name] === "function") files[name](response);
    else response.writeHead(name in files ? 200 : 404).end(files[name]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}
