// No Docker engine is needed: Compose validates the file, and its commands are run directly, on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { cli, scratch } from "../support/cli.js";
import { startMailpit } from "../support/mailpit.js";
import { freePorts } from "../support/seaweedfs.js";

function services(...flags: string[]) {
  const args = ["-f", packageFile("docker-compose.yml"), ...flags, "config", "--format", "json"];
  return JSON.parse(execFileSync("docker-compose", args, { encoding: "utf8" })).services;
}

test("without the demo profile there are the scheduler and the web app, which share a volume", () => {
  expect(services()).toEqual({
    web: expect.objectContaining({
      command: ["serve", "--listen", "0.0.0.0"],
      volumes: services().scheduler.volumes,
      ports: [expect.objectContaining({ host_ip: "127.0.0.1", target: 8470 })],
    }),
    scheduler: expect.objectContaining({
      command: ["schedule"],
      volumes: expect.arrayContaining([expect.objectContaining({ type: "volume", target: "/data" })]),
    }),
  });
});

test("the demo's commands put the sample logs in a bucket and an alert in Mailpit", async () => {
  const { demo, s3, upload, mailpit } = services("--profile", "demo");
  const cwd = scratch();
  const mail = await startMailpit(mailpit.command);
  const [s3Port, s3Grpc, ...others] = await freePorts(8);
  const ports = { "s3.port": s3Port, "s3.port.grpc": s3Grpc, "s3.port.iceberg": 0 };
  for (const part of ["master", "volume", "filer"]) {
    Object.assign(ports, { [`${part}.port`]: others.pop(), [`${part}.port.grpc`]: others.pop() });
  }
  const local = (text: string) =>
    text
      .replace(/^(-ip|-ip\.bind)=.*/, "$1=127.0.0.1")
      .replace("s3:8333", `127.0.0.1:${s3Port}`)
      .replace("s3:8888", `127.0.0.1:${ports["filer.port"]}.${ports["filer.port.grpc"]}`)
      .replace("mailpit:1025", `127.0.0.1:${mail.port}`)
      .replace(/^\/sample-logs$/, upload.volumes[0].source);

  const portFlags = Object.entries(ports).map(([flag, port]) => `-${flag}=${port}`);
  const server = spawn("weed", [...s3.command.map(local), `-dir=${cwd}`, ...portFlags], {
    cwd,
    env: { ...process.env, ...s3.environment },
    stdio: "ignore",
  });
  onTestFinished(async () => void (server.kill("SIGKILL") && (await once(server, "close"))));
  await vi.waitFor(async () => expect((await fetch(local(s3.healthcheck.test.at(-1)))).ok).toBe(true), {
    timeout: 120_000,
    interval: 2000,
  });
  execFileSync(upload.entrypoint[0], upload.command.map(local), { cwd });

  copyFileSync(demo.volumes[0].source, join(cwd, "crawlwatch.yaml"));
  const env = Object.fromEntries(Object.entries(demo.environment).map(([name, value]) => [name, local(value)]));
  expect(await cli(demo.command, { cwd, env })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Read 14 files: [\s\S]*Crawl Stats/),
  });
  expect(await mail.take()).toMatchObject([
    { to: "seo@example.com", subject: expect.stringMatching(/^\w+\.example\.com: /) },
  ]);
});
