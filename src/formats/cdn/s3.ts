// Amazon S3 server access logs.

import { drop } from "../entry.js";
import { undoBackslashes } from "../escapes.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, Logged } from "../format.js";
import { roleList } from "../outline.js";
import { CUT_SHORT, outlineWords, splitWords } from "../readers/words.js";

const START = /^[^ ]+ [^ ]+ \[[^\]]{26}\] [^ ]+ [^ ]+ [^ ]+ (?:WEBSITE|REST|SOAP|BATCH|S3)\./;
const FETCH = /^WEBSITE\.|^REST\.(?:GET|HEAD)\.OBJECT$/;

function readLine(line: string): Logged {
  const words = START.test(line) ? splitWords(line) : undefined;
  const [, bucket, time, peer, , requestId, operation = "", , request = "", status, , bytes, , total] = words ?? [];
  const [referer, agent, , , , , , host] = words?.slice(15) ?? [];
  if (agent === undefined) return CUT_SHORT;
  // Lifecycle rules, and the reading half of a copy.
  if (request === "-") return drop("internalOperation");
  return {
    time,
    peer,
    // A website's bucket bears its name.
    host: stringOf(host) ?? (operation.startsWith("WEBSITE.") ? bucket : undefined),
    request: undoBackslashes(request),
    status,
    bytes,
    durationMs: toMilliseconds(total, 1),
    // A call to the bucket's API is a request but never a crawl, whichever agent it names.
    userAgent: FETCH.test(operation) ? undoBackslashes(agent) : null,
    referer,
    requestId,
  };
}

/** Of the words, up to the last that differs with each request. */
const ROLES =
  roleList(`same same time peer same id same unread request same same size unread duration unread referer same
  same unread`);

const HEAD = "7a1f example.com [02/Nov/2026:10:00:00 +0000] 192.0.2.1 - 3E57";

export const s3: Format = {
  name: "s3",
  layer: "origin",
  recognises: (line) => START.test(line),
  createReader: () => readLine,
  createOutliner: () => (line) => ({ cells: outlineWords(line, (index) => ROLES[index] ?? "same"), unitMs: 1 }),
  advice: {},
  samples: [
    {
      lines: [
        `${HEAD} WEBSITE.GET.OBJECT a%2520b "GET /a%20b HTTP/1.1" 304 - - 512 12 11 "-" "Bot"`,
        `${HEAD} REST.GET.ACL - "GET /?acl HTTP/1.1" 200 - 5 - 1 - "-" "Bot" - id SigV4 - - b.example.net TLSv1.2`,
        `${HEAD} S3.EXPIRE.OBJECT a "-" - - - 5 - - "-" "-" -`,
      ],
      gives: [
        { host: "example.com", path: "/a%20b", bytes: 0, durationMs: 12, userAgent: "Bot" },
        { host: "b.example.net", userAgent: null },
      ],
      drops: ["internalOperation"],
    },
  ],
};
