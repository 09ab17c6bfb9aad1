// Four calls of the JSON API are all that is needed, so only Google's credential library is used, not its storage SDK.
import type { Readable } from "node:stream";
import { GoogleAuth, PassThroughClient } from "google-auth-library";
import { type Driver, rangeHeader } from "./driver.js";

interface Listing {
  items?: { name: string; size: string; generation?: string; etag: string; updated: string }[];
  nextPageToken?: string;
}

export function openGoogle(bucket: string): Driver {
  const emulator = process.env.STORAGE_EMULATOR_HOST;
  const { origin } = new URL(emulator?.replace(/^(?!https?:)(?=.)/, "http://") || "https://storage.googleapis.com");
  // A project id spares the library its search for one, which Cloud Storage does not need.
  const auth = { scopes: "https://www.googleapis.com/auth/devstorage.read_write", projectId: "unused" };
  const client = emulator ? new PassThroughClient() : new GoogleAuth(auth);
  const objects = `/storage/v1/b/${encodeURIComponent(bucket)}/o`;
  const userProject = process.env.GOOGLE_CLOUD_QUOTA_PROJECT;
  const payer = userProject ? { userProject } : {};
  const urlOf = (key: string): string => `${origin}${objects}/${encodeURIComponent(key)}`;

  return {
    credentialsAdvice:
      "check GOOGLE_APPLICATION_CREDENTIALS or run gcloud auth application-default login, and what the account may do",
    requesterPaysAdvice: "set GOOGLE_CLOUD_QUOTA_PROJECT to the project that pays",
    async page(prefix, pageToken, signal) {
      const params = {
        ...payer,
        prefix,
        fields: "items(name,size,generation,etag,updated),nextPageToken",
        ...(pageToken && { pageToken }),
      };
      const { data } = await client.request<Listing>({ url: origin + objects, params, signal });
      return {
        objects: (data.items ?? []).map(({ name, size, generation, etag, updated }) => ({
          key: name,
          size: Number(size),
          version: generation ?? etag,
          modified: Date.parse(updated),
        })),
        next: data.nextPageToken,
      };
    },
    async download(key, start, end, signal) {
      const range = rangeHeader(start, end);
      const response = await client.request<Readable>({
        url: urlOf(key),
        params: { ...payer, alt: "media" },
        // Objects marked as gzip must come as stored: unpacked on the way, they could not be resumed.
        headers: { "accept-encoding": "gzip", ...(range && { range }) },
        ...{ compress: false },
        responseType: "stream",
        signal,
      });
      const version = response.headers.get("x-goog-generation") ?? undefined;
      return { body: response.data, version, isPartial: response.status === 206 };
    },
    upload: (name, body, signal) =>
      client.request({
        method: "POST",
        url: `${origin}/upload${objects}`,
        params: { ...payer, uploadType: "media", name },
        headers: { "content-type": "application/octet-stream" },
        data: body,
        signal,
      }),
    delete: (key, signal) => client.request({ method: "DELETE", url: urlOf(key), params: payer, signal }),
  };
}
