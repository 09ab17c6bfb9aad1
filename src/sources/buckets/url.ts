import { Failure } from "../../errors.js";

/** Whether this names something on a server. `openBucket` says which kinds are supported. */
export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d+]+:\/\//i.test(location);
}

/** The URL without the password or signature that someone may have pasted into it. */
export function withoutCredentials(url: string): string {
  // A secret key can hold slashes, so everything up to the last @ goes.
  return url.replace(/(?<=:\/\/)([^/:]*:.*|[^/]*)@/, "").replace(/\?(.*&)?[\w-]*(sig|signature|token|key)=.*/i, "");
}

/** Not parsed as a URL, because keys and globs may hold `?`, `#` and `%`. */
export function parseBucketUrl(url: string): { scheme: string; name: string; prefix: string } {
  const [, scheme, name, prefix = ""] = /^(s3|gs|az):\/\/([^/]+)\/?(.*)$/is.exec(url) ?? [];
  if (!scheme || !name)
    throw new Failure(
      "a bucket is written s3://BUCKET/PATH, gs://BUCKET/PATH or az://CONTAINER/PATH; for any other place, use a local copy",
    );
  if (withoutCredentials(url) !== url)
    throw new Failure("a bucket's URL must not hold credentials; put them in the environment");
  return { scheme: scheme.toLowerCase(), name, prefix };
}
