import type { Readable } from "node:stream";
import { BlobServiceClient, StorageSharedKeyCredential } from "@azure/storage-blob";
import { Failure } from "../../errors.js";
import type { Driver } from "./driver.js";

const SETTINGS = { retryOptions: { maxTries: 1 } };

async function connect(): Promise<BlobServiceClient> {
  const { env } = process;
  if (env.AZURE_STORAGE_CONNECTION_STRING) {
    try {
      return BlobServiceClient.fromConnectionString(env.AZURE_STORAGE_CONNECTION_STRING, SETTINGS);
    } catch {
      throw new Failure("AZURE_STORAGE_CONNECTION_STRING is not a connection string; copy it again from the portal");
    }
  }
  const account = env.AZURE_STORAGE_ACCOUNT || env.AZURE_STORAGE_ACCOUNT_NAME;
  if (!account)
    throw new Failure("no storage account is named; set AZURE_STORAGE_CONNECTION_STRING or AZURE_STORAGE_ACCOUNT");
  const url = `https://${account}.blob.core.windows.net`;
  const key = env.AZURE_STORAGE_KEY || env.AZURE_STORAGE_ACCOUNT_KEY;
  if (key) return new BlobServiceClient(url, new StorageSharedKeyCredential(account, key), SETTINGS);
  const signature = env.AZURE_STORAGE_SAS_TOKEN?.replace(/^\?/, "");
  if (signature) return new BlobServiceClient(`${url}?${signature}`, undefined, SETTINGS);
  const { DefaultAzureCredential } = await import("@azure/identity");
  return new BlobServiceClient(url, new DefaultAzureCredential(), SETTINGS);
}

export async function openAzure(name: string): Promise<Driver> {
  const container = (await connect()).getContainerClient(name);
  return {
    credentialsAdvice:
      "check AZURE_STORAGE_CONNECTION_STRING, AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN, or run az login, and what the account may do",
    async page(prefix, continuationToken, abortSignal) {
      const { done, value } = await container
        .listBlobsFlat({ prefix, abortSignal })
        .byPage({ continuationToken })
        .next();
      if (done) return { objects: [] };
      const objects = value.segment.blobItems.map(({ name, properties }) => ({
        key: name,
        size: properties.contentLength ?? 0,
        version: properties.etag,
        modified: Number(properties.lastModified),
      }));
      return { objects, next: value.continuationToken };
    },
    async download(key, start, end, abortSignal) {
      const count = end === undefined ? undefined : end - start;
      const response = await container.getBlobClient(key).download(start, count, { abortSignal, maxRetryRequests: 0 });
      return {
        body: response.readableStreamBody as Readable,
        version: response.etag,
        isPartial: Boolean(response.contentRange),
      };
    },
    upload: (key, body, abortSignal) => container.getBlockBlobClient(key).upload(body, body.length, { abortSignal }),
    delete: (key, abortSignal) => container.deleteBlob(key, { abortSignal }),
  };
}
