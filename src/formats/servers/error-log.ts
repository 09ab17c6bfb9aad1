import type { Format } from "../format.js";
import { isErrorLogLine } from "../notices.js";
import { combined } from "./combined.js";

/**
 * What a log is taken for when it starts with a server's messages and no request, so that a server's whole log folder
 * can be read. A container writes both to one stream, so requests may still follow.
 */
export const errorLog: Format = {
  name: "error-log",
  layer: "origin",
  isLastResort: true,
  recognises: isErrorLogLine,
  learn: combined.learn,
  createReader: combined.createReader,
  warnings: () => ["it looks like an error log; crawl statistics come from the access log"],
  advice: {},
  samples: [
    {
      lines: [
        '2026/11/02 10:00:00 [error] 7#7: *1 open() failed, client: 66.249.66.1, request: "GET /Googlebot HTTP/1.1"',
        "[Mon Nov 02 10:00:00.000000 2026] [core:notice] [pid 1] AH00094: Command line: 'httpd'",
      ],
      gives: [],
    },
  ],
};
