import type { Readable } from "node:stream";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import { type Driver, rangeHeader } from "./driver.js";

export async function openS3(Bucket: string): Promise<Driver> {
  // The SDK would print that its later releases leave Node 20; package.json keeps us from those.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const sdk = await import("@aws-sdk/client-s3");
  const settings: S3ClientConfig = {
    maxAttempts: 1,
    followRegionRedirects: true,
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    // Many compatible stores reject or miscompute the SDK's optional checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  };
  // Any region will do to start with, because S3 redirects to the bucket's own.
  const region = await new sdk.S3Client(settings).config
    .region()
    .catch(() => process.env.AWS_DEFAULT_REGION || "us-east-1");
  const client = new sdk.S3Client({ ...settings, region });

  // The reader pays for such a bucket, so it is never assumed.
  const bucket = {
    Bucket,
    RequestPayer: /^requester$/i.test(process.env.AWS_REQUEST_PAYER ?? "") ? ("requester" as const) : undefined,
  };

  return {
    credentialsAdvice: "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, AWS_PROFILE or the role, and what it may do",
    requesterPaysAdvice: "set AWS_REQUEST_PAYER=requester",
    async page(Prefix, ContinuationToken, abortSignal) {
      const page = await client.send(new sdk.ListObjectsV2Command({ ...bucket, Prefix, ContinuationToken }), {
        abortSignal,
      });
      const objects = (page.Contents ?? []).map(({ Key = "", Size = 0, ETag, LastModified }) => {
        const modified = Number(LastModified);
        return { key: Key, size: Size, version: ETag ?? String(modified), modified };
      });
      return { objects, next: page.NextContinuationToken };
    },
    async download(Key, start, end, abortSignal) {
      const command = new sdk.GetObjectCommand({ ...bucket, Key, Range: rangeHeader(start, end) });
      // R2 unpacks an object marked as gzip unless gzip is accepted, and unpacked it could not be resumed. The header is
      // added after signing, because proxies rewrite it.
      command.middlewareStack.add(
        (next) => (args) => {
          (args.request as { headers: Record<string, string> }).headers["accept-encoding"] = "gzip";
          return next(args);
        },
        { step: "deserialize" },
      );
      const { Body, ETag, ContentEncoding, $metadata } = await client.send(command, { abortSignal });
      // A proxy that then packs a plain object weakens its ETag. Those bytes are not the listed ones.
      const version = ContentEncoding === "gzip" && ETag?.startsWith("W/") ? `packed ${ETag}` : ETag;
      return { body: Body as Readable, version, isPartial: $metadata.httpStatusCode === 206 };
    },
    upload: (Key, Body, abortSignal) =>
      client.send(new sdk.PutObjectCommand({ ...bucket, Key, Body }), { abortSignal }),
    delete: (Key, abortSignal) => client.send(new sdk.DeleteObjectCommand({ ...bucket, Key }), { abortSignal }),
  };
}
