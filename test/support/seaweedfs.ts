import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const credentials = { accessKeyId: "crawlwatch-test", secretAccessKey: "crawlwatch-test-secret" };

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** A real S3 server on loopback with one empty bucket. `env` points crawlwatch at it. Needs `weed` on PATH. */
export async function startSeaweedFs(bucket = "logs") {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-weed-"));
  const keys = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey };
  const identity = { name: "test", credentials: [keys], actions: ["Admin", "Read", "Write", "List"] };
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));

  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(portFlags.length);
  const server = spawn(
    "weed",
    [
      "server",
      `-dir=${folder}`,
      "-ip=127.0.0.1",
      "-ip.bind=127.0.0.1",
      "-s3",
      `-s3.config=${join(folder, "s3.json")}`,
      "-s3.port.iceberg=0",
      "-master.volumeSizeLimitMB=64",
      "-master.telemetry=false",
      "-volume.max=100",
      ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
    ],
    { cwd: folder, stdio: ["ignore", "ignore", "pipe"] },
  );
  let output = "";
  server.stderr.on("data", (text) => {
    output = (output + text).slice(-2000);
  });
  await once(server, "spawn").catch(() => {
    throw new Error("weed is not on PATH; install SeaweedFS (conda-forge: seaweedfs)");
  });
  const closed = once(server, "close");

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new S3Client({ endpoint, region: "us-east-1", forcePathStyle: true, credentials });

  async function put(key: string, body: string | Buffer): Promise<void> {
    await client.send(new PutObjectCommand({ Bucket: bucket, Key: key, Body: body }));
  }

  /** Uploads `[key, body]` pairs, several at a time. */
  async function putAll(objects: Iterable<[string, string | Buffer]>): Promise<void> {
    const queue = [...objects].values();
    const uploaders = Array.from({ length: 8 }, async () => {
      for (const [key, body] of queue) await put(key, body);
    });
    await Promise.all(uploaders);
  }

  async function stop(): Promise<void> {
    client.destroy();
    server.kill("SIGKILL");
    await closed;
    rmSync(folder, { recursive: true, force: true });
  }

  for (const deadline = Date.now() + 120_000; ; await sleep(250)) {
    try {
      await client.send(new CreateBucketCommand({ Bucket: bucket }));
      break;
    } catch (error) {
      if (server.exitCode === null && Date.now() < deadline) continue;
      await stop();
      throw new Error(`SeaweedFS did not start: ${error}\n${output}`);
    }
  }

  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  return { bucket, endpoint, env, client, put, putAll, stop };
}
