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

  return {
    credentialsAdvice: "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, AWS_PROFILE or the role, and what it may do",
    async page(Prefix, ContinuationToken, abortSignal) {
      const page = await client.send(new sdk.ListObjectsV2Command({ Bucket, Prefix, ContinuationToken }), {
        abortSignal,
      });
      const objects = (page.Contents ?? []).map(({ Key = "", Size = 0, ETag, LastModified }) => {
        const modified = Number(LastModified);
        return { key: Key, size: Size, version: ETag ?? String(modified), modified };
      });
      return { objects, next: page.NextContinuationToken };
    },
    async download(Key, start, end, abortSignal) {
      const command = new sdk.GetObjectCommand({ Bucket, Key, Range: rangeHeader(start, end) });
      const { Body, ETag, $metadata } = await client.send(command, { abortSignal });
      return { body: Body as Readable, version: ETag, isPartial: $metadata.httpStatusCode === 206 };
    },
    upload: (Key, Body, abortSignal) => client.send(new sdk.PutObjectCommand({ Bucket, Key, Body }), { abortSignal }),
    delete: (Key, abortSignal) => client.send(new sdk.DeleteObjectCommand({ Bucket, Key }), { abortSignal }),
  };
}
