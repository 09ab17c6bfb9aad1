// Real servers on loopback, each in front of one small site and each writing its logs to `folder`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../../src/package-files.js";

/** The formats that the manual recommends, which the tests paste as a user would. */
const manual = readFileSync(packageFile("docs/formats.md"), "utf8");
export const NGINX_FORMAT = /```nginx\n(.*?)```/s.exec(manual)[1];
export const APACHE_FORMAT = /```apache\n(.*?)```/s.exec(manual)[1];

const APACHE_MODULES = process.env.APACHE_MODULES ?? "/usr/lib/apache2/modules";

const nginx = ({ folder, port, site }) => ({
  command: ["nginx", "-e", "stderr", "-p", folder, "-c", `${folder}/config`],
  config: `
    daemon off; master_process off; pid nginx.pid; events {}
    http {
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temp;`).join(" ")}
      log_format main '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
        '"$http_referer" "$http_user_agent" "$http_x_forwarded_for"';
      ${NGINX_FORMAT}
      log_format json escape=json '{"time":"$time_iso8601","remote_addr":"$remote_addr","host":"$host",'
        '"request":"$request","status":$status,"body_bytes_sent":"$body_bytes_sent","request_time":$request_time,'
        '"http_referer":"$http_referer","http_user_agent":"$http_user_agent","http_x_forwarded_for":"$http_x_forwarded_for"}';
      server {
        listen 127.0.0.1:${port};
        access_log main.log main; access_log crawl.log crawl; access_log json.log json;
        location / { proxy_pass http://127.0.0.1:${site}; }
      }
    }`,
});

const apache = ({ folder, port, site }) => ({
  command: ["apache2", "-X", "-d", folder, "-f", `${folder}/config`],
  config: String.raw`
    ${["mpm_event", "authz_core", "proxy", "proxy_http"].map((name) => `LoadModule ${name}_module ${APACHE_MODULES}/mod_${name}.so`).join("\n")}
    ServerName www.example.com
    Listen 127.0.0.1:${port}
    PidFile apache.pid
    DefaultRuntimeDir .
    ErrorLog error.log
    ${APACHE_FORMAT}
    CustomLog crawl.log crawl
    CustomLog vhost.log "%v:%p %h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\" \"%{X-Forwarded-For}i\""
    ProxyPass / http://127.0.0.1:${site}/ nocanon`,
});

const caddy = ({ folder, port, site }) => ({
  command: ["caddy", "run", "--adapter", "caddyfile", "--config", `${folder}/config`],
  config: `
    {
      admin off
      auto_https off
      log console {
        output file ${folder}/console.log
        format console
        include http.log.access
      }
    }
    :${port} {
      bind 127.0.0.1
      log {
        output file ${folder}/json.log
      }
      reverse_proxy 127.0.0.1:${site}
    }`,
});

const haproxy = ({ folder, port, site }) => ({
  command: ["haproxy", "-db", "-f", `${folder}/config`],
  config: `
    defaults
      mode http
      log stdout format rfc3164 local0
      option httplog
      option abortonclose
      option accept-invalid-http-request
      timeout connect 30s
      timeout client 30s
      timeout server 30s
    listen web
      bind 127.0.0.1:${port}
      http-request capture req.hdr(Host) len 64
      http-request capture req.fhdr(User-Agent) len 256
      http-request capture req.fhdr(Referer) len 256
      http-request capture req.fhdr(X-Forwarded-For) len 256
      server site 127.0.0.1:${site}
`,
});

const SERVERS = { nginx, apache, caddy, haproxy };

function isListening(port) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(socket.destroy()));
    socket.on("error", () => resolve(false));
  });
}

/** What the server prints goes to output.log. Gives the function that stops it. */
export async function startWebServer(name, place) {
  const { folder, port } = place;
  const { command, config } = SERVERS[name](place);
  writeFileSync(`${folder}/config`, config);
  const output = openSync(`${folder}/output.log`, "w");
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: folder, TZ: "Asia/Kolkata" };
  // Its own process group, because Apache signals the whole group when it stops.
  const server = spawn(command[0], command.slice(1), { env, detached: true, stdio: ["ignore", output, output] });
  closeSync(output);
  await once(server, "spawn").catch(() => {
    throw new Error(`${command[0]} is not on PATH; install it (Debian: ${command[0]})`);
  });
  const closed = once(server, "close");
  const stop = async () => {
    server.kill("SIGKILL");
    await closed;
  };
  for (const deadline = Date.now() + 60_000; !(await isListening(port)); await sleep(100)) {
    if (server.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${name} did not start:\n${readFileSync(`${folder}/output.log`, "utf8")}`);
  }
  return stop;
}
