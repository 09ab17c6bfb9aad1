// A loopback server with as much of S3's, Cloud Storage's and Azure's protocols as reading needs, which fails on demand.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";

export const SCHEMES = ["s3", "gs", "az"] as const;
export const SECRET = "c2VjcmV0LWtleQ==";

const PAGE_OBJECTS = 10;

/** A status to answer with; no answer at all; or the number of bytes to send before hanging up. */
export type Fault = number | "silence" | "reset" | { cutAfter: number; hidesLength?: boolean } | "ignore-range";

interface Stored {
  body: Buffer;
  version: number;
  modified: Date;
}

type Page = [key: string, object: Stored][];

const elements = (values: object) =>
  Object.entries(values).reduce((xml, [tag, text]) => `${xml}<${tag}>${text}</${tag}>`, "");

const LISTINGS = {
  s3: (page: Page, next: string) =>
    elements({
      ListBucketResult:
        page
          .map(([Key, { body, version, modified }]) =>
            elements({
              Contents: elements({
                Key,
                Size: body.length,
                ETag: `"${version}"`,
                LastModified: modified.toISOString(),
              }),
            }),
          )
          .join("") + (next && elements({ IsTruncated: true, NextContinuationToken: next })),
    }),
  gs: (page: Page, next: string) =>
    JSON.stringify({
      items:
        page.length === 0
          ? undefined
          : page.map(([name, { body, version, modified }]) => ({
              name,
              size: `${body.length}`,
              generation: `${version}`,
              updated: modified,
            })),
      nextPageToken: next || undefined,
    }),
  az(page: Page, NextMarker: string) {
    const blobs = page.map(([Name, { body, version, modified }]) => {
      const Properties = elements({
        "Content-Length": body.length,
        Etag: version,
        "Last-Modified": modified.toUTCString(),
      });
      return elements({ Blob: elements({ Name, Properties }) });
    });
    return elements({ EnumerationResults: elements({ Blobs: blobs.join(""), NextMarker }) });
  },
};

/** Serves one bucket, and points this process's environment at it until the test ends. */
export async function startFakeCloud(scheme: (typeof SCHEMES)[number], bucket = "logs") {
  const objects = new Map<string, Stored>();
  let versions = 0;
  const cloud = {
    url: `${scheme}://${bucket}/`,
    /** Each request for an object, with the offset that it asked for. */
    downloads: [] as { key: string; start: number }[],
    connections: 0,
    /** Decides what happens to a request. A listing has the key "". */
    fault: (_key: string, _start: number): Fault | undefined | Promise<undefined> => undefined,
    /** Is shown each request first, and gives true if it has answered it. */
    intercept: (_request: IncomingMessage, _response: ServerResponse): unknown => false,
    put: (key: string, body: string | Buffer, modified = new Date("2026-11-10")) =>
      objects.set(key, { body: Buffer.from(body), version: ++versions, modified }),
  };

  function list(query: URLSearchParams, response: ServerResponse) {
    const after = query.get("continuation-token") ?? query.get("pageToken") ?? query.get("marker") ?? "";
    const rest = [...objects].filter(([key]) => key.startsWith(query.get("prefix") ?? "") && key > after);
    const page = rest.sort(([a], [b]) => (a < b ? -1 : 1)).slice(0, PAGE_OBJECTS);
    response.setHeader("content-type", scheme === "gs" ? "application/json" : "application/xml");
    response.end(LISTINGS[scheme](page, rest.length > PAGE_OBJECTS ? page[PAGE_OBJECTS - 1][0] : ""));
  }

  const server = createServer(async (request, response) => {
    if (cloud.intercept(request, response)) return;
    const url = new URL(request.url, "http://127.0.0.1");
    const key = decodeURIComponent(
      url.pathname.replace(RegExp(`^/(storage/v1/b/${bucket}/o|(account/)?${bucket})/?`), ""),
    );
    const [range, start = "0", last] =
      /(\d+)-(\d*)/.exec(`${request.headers.range ?? request.headers["x-ms-range"]}`) ?? [];
    if (key !== "") cloud.downloads.push({ key, start: Number(start) });
    const fault = await cloud.fault(key, Number(start));
    if (fault === "silence") return;
    if (fault === "reset") return request.socket.destroy();
    if (typeof fault === "number") return response.writeHead(fault).end();
    if (key === "") return list(url.searchParams, response);
    if (!objects.has(key)) return response.writeHead(404).end();

    const { body, version } = objects.get(key);
    const isPartial = range !== undefined && fault !== "ignore-range";
    const part = isPartial ? body.subarray(Number(start), last ? Number(last) + 1 : undefined) : body;
    const cut = typeof fault === "object" ? fault : undefined;
    response.writeHead(isPartial ? 206 : 200, {
      etag: `"${version}"`,
      "x-goog-generation": version,
      ...(!cut?.hidesLength && { "content-length": part.length }),
      ...(isPartial && { "content-range": `bytes ${start}-${Number(start) + part.length - 1}/${body.length}` }),
    });
    if (cut === undefined || cut.cutAfter >= part.length) response.end(part);
    else if (cut.hidesLength) response.end(part.subarray(0, cut.cutAfter));
    // The pause lets the client take what was sent before it learns of the cut.
    else response.write(part.subarray(0, cut.cutAfter), () => setTimeout(() => request.socket.destroy(), 50));
  });
  server.on("connection", () => cloud.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: SECRET,
    AWS_REGION: "us-east-1",
    STORAGE_EMULATOR_HOST: endpoint,
    AZURE_STORAGE_CONNECTION_STRING: `DefaultEndpointsProtocol=http;AccountName=account;AccountKey=${SECRET};BlobEndpoint=${endpoint}/account`,
  };
  // No database may be opening meanwhile: DuckDB reads the environment on another thread, and a change can crash it.
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return cloud;
}
