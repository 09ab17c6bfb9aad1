// Logs that are read by a format string: the user's own, or one that a host or a package is known to use.
import type { Format, Reader } from "../format.js";
import { templateOutliner, templateReader } from "../readers/template.js";
import { SERVER_ADVICE } from "./combined.js";

/** Never recognised, since it is chosen by giving `--log-format` a string. */
export const custom: Format = {
  name: "custom",
  layer: "origin",
  recognises: () => false,
  createReader: (_, options) => templateReader(options.logFormat ?? ""),
  createOutliner: (_, options) => templateOutliner(options.logFormat ?? ""),
  advice: SERVER_ADVICE,
  samples: [],
};

function known(
  name: string,
  sign: RegExp,
  template: string,
  rest: Pick<Format, "layer" | "advice" | "samples">,
): Format {
  let read: Reader | undefined;
  const createReader = (): Reader => {
    read ??= templateReader(template);
    return read;
  };
  return {
    name,
    recognises: (line) => sign.test(line),
    createReader,
    createOutliner: () => templateOutliner(template),
    ...rest,
  };
}

export const kinsta = known(
  "kinsta",
  /^[^ ]+ [^ ]+ \[[^\]]{26}\] [A-Z]+ "/,
  '$host $remote_addr [$time_local] $request_method "$request_uri" $server_protocol $status "$http_referer" "$http_user_agent" $a "$b" $c $d $body_bytes_sent $request_time $upstream_response_time',
  {
    layer: "origin",
    advice: {},
    samples: [
      {
        lines: [
          'example.com 192.0.2.1 [02/Nov/2026:10:00:00 +0000] GET "/a?x" HTTP/1.1 200 "-" "A Bot" 10.0.0.2 "/index.php" - - 512 0.031 0.030',
        ],
        gives: [{ host: "example.com", peer: "192.0.2.1", path: "/a", bytes: 512, durationMs: 31, userAgent: "A Bot" }],
      },
    ],
  },
);

export const wpEngine = known(
  "wp-engine",
  /^[^|]{26}\|v1\|/,
  "$time_local|v1|$remote_addr|$host|$status|$body_bytes_sent|$upstream_addr|$upstream_response_time|$request_time|$request",
  {
    layer: "origin",
    advice: { user_agent: "download the *.apachestyle.log file instead" },
    samples: [
      {
        lines: [
          "02/Nov/2026:10:00:00 +0000|v1|192.0.2.1|example.com|200|512|127.0.0.1:80|0.030|0.031|GET /a HTTP/1.1|0",
        ],
        gives: [{ host: "example.com", path: "/a", protocol: "HTTP/1.1", userAgent: undefined }],
      },
    ],
  },
);

export const nginxProxyManager = known(
  "nginx-proxy-manager",
  /^\[[^\]]{26}\] .{0,2000}" \[Client [^\]]{1,50}\] .{0,100}\[Sent-to /,
  '[$time_local] $upstream_cache_status $upstream_status $status - $request_method $scheme $host "$request_uri" [Client $remote_addr] [Length $body_bytes_sent] [Gzip $gzip_ratio] [Sent-to $server] "$http_user_agent" "$http_referer"',
  {
    layer: "balancer",
    advice: {},
    samples: [
      {
        lines: [
          '[02/Nov/2026:10:00:00 +0000] - 502, 200 200 - GET https example.com "/a" [Client 192.0.2.1] [Length 5] [Gzip -] [Sent-to web] "Bot" "-"',
        ],
        gives: [{ host: "example.com", scheme: "https", status: 200, originStatus: 200, userAgent: "Bot" }],
      },
    ],
  },
);
