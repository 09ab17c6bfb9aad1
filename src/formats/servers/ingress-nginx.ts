import { SECOND } from "../../time.js";
import { type Fields, toMilliseconds } from "../fields.js";
import type { Format } from "../format.js";
import { accessLineReader, tailOf } from "../readers/access-line.js";
import { accessLineOutliner, tailOutliner } from "../readers/access-outline.js";
import { isSiteName } from "../shapes.js";

const TAIL = /^\d+ ([\d.]+) \[[^\]]*\] (?:\[[^\]]*\] )?(.*)$/s;

function readTail(tail: string, fields: Fields): boolean {
  const parts = TAIL.exec(tail);
  // After a retry each of the upstream's four fields is a list.
  const [, , , originStatus, requestId, ...added] = parts?.[2]?.replace(/, | : /g, ",").split(" ") ?? [];
  fields.durationMs = toMilliseconds(parts?.[1], SECOND);
  fields.originStatus = originStatus;
  fields.host ??= added.map((word) => word.replace(/^host=|"/g, "")).find(isSiteName);
  return requestId !== undefined;
}

/** Without a retry. */
const outlineTail = tailOutliner(
  /^(\d+) ([\d.]+) \[([^\] ]*)\] (?:\[([^\] ]*)\] )?([\d.:-]+) (\d+|-) ([\d.]+|-) (\d+|-) (\w+)(?: (.*))?$/d,
  "number duration same same digits number number same unread same",
);

function add(variable: string): string {
  return `add ${variable} to log-format-upstream in the controller's ConfigMap, and pass that format as --log-format`;
}

export const ingressNginx: Format = {
  name: "ingress-nginx",
  layer: "balancer",
  recognises: (line) => /" \d+ [\d.]+ \[/.test(line) && TAIL.test(tailOf(line) ?? ""),
  createReader: () => accessLineReader(readTail),
  createOutliner: () => accessLineOutliner(outlineTail, SECOND),
  advice: {
    host: `pass --host, or ${add("$host")}`,
    content_type: add('"$sent_http_content_type"'),
    location: add('"$sent_http_location"'),
  },
  samples: [
    {
      lines: [
        "I1102 10:00:00.000000       7 controller.go:190] Backend successfully reloaded",
        '192.0.2.1 - - [02/Nov/2026:10:00:00 +0000] "GET /a HTTP/2.0" 200 5 "-" "Bot" 410 1.254 [web-80] [] 10.1.0.4:80, 10.1.0.5:80 0, 5 1.001, 0.252 502, 200 9f3c',
      ],
      gives: [{ durationMs: 1254, originStatus: 200, host: null }],
    },
  ],
};
