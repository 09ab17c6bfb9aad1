import { messageOf } from "../../errors.js";
import type { Driver } from "./driver.js";

/** The places where the three clouds' libraries put the same facts. */
interface CloudError {
  name?: string;
  code?: unknown;
  status?: number;
  statusCode?: number;
  $metadata?: { httpStatusCode?: number };
}

export function statusOf(error: unknown): number | undefined {
  const { status, statusCode, $metadata } = error as CloudError;
  const found = $metadata?.httpStatusCode ?? statusCode ?? status;
  // A listing that is cut off fails with the status of its good beginning.
  return found !== undefined && found >= 300 ? found : undefined;
}

function lacksCredentials(error: unknown): boolean {
  return /credential|authentication|invalid_grant/i.test(`${(error as CloudError).name} ${messageOf(error)}`);
}

export function isTransient(error: unknown): boolean {
  const status = statusOf(error);
  if (status === undefined) return !lacksCredentials(error);
  return status >= 500 || status === 429 || status === 408 || (error as CloudError).name === "RequestTimeout";
}

/** Built from codes alone, because the libraries' messages can quote a signed URL or a key. */
export function describeFault(error: unknown, { credentialsAdvice, requesterPaysAdvice }: Driver): string {
  const { name, code } = error as CloudError;
  const status = statusOf(error);
  const label = [code, name].find(
    (word) => typeof word === "string" && /^(?!\w*Error$|Unknown)[A-Z]\w{2,40}$/.test(word),
  );
  const codes = [status, label].filter(Boolean).join(" ");
  const detail = codes && ` (${codes})`;
  if (status === undefined) {
    if (lacksCredentials(error)) return `no usable credentials were found; ${credentialsAdvice}`;
    return `the connection failed${detail}; check the endpoint and the network, and rerun`;
  }
  if (label === "InvalidObjectState" || label === "BlobArchived")
    return `it is in cold storage${detail}; restore it, or set --since`;
  // S3 answers these with 400, as if the request were malformed.
  if (label === "ExpiredToken" || label === "TokenRefreshRequired") {
    return `the temporary credentials have expired${detail}; renew them (AWS_SESSION_TOKEN, or aws sso login), or use a role for scheduled runs`;
  }
  if (label === "InvalidToken") return `the session token is not valid${detail}; check AWS_SESSION_TOKEN, or unset it`;
  if (label === "RequestTimeTooSkewed") return `this machine's clock is wrong${detail}; set it, and rerun`;
  if (/requester pays/i.test(messageOf(error)))
    return `the bucket charges its readers${detail}; ${requesterPaysAdvice}`;
  if (status === 401 || status === 403) {
    // S3 does not say that this is the reason.
    const orPay = requesterPaysAdvice === undefined ? "" : `; for a requester-pays bucket, ${requesterPaysAdvice}`;
    return `access was refused${detail}; ${credentialsAdvice}${orPay}`;
  }
  if (status === 404) return `it does not exist${detail}; check the name`;
  if (isTransient(error)) return `the server kept failing${detail}; rerun later`;
  return `the server rejected the request${detail}; check the name, region and endpoint`;
}
