import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { BlobServiceClient } from "@azure/storage-blob";
import { freePorts } from "./seaweedfs.js";

const KEY = Buffer.from("crawlwatch-test-secret").toString("base64");

/** Microsoft's emulator on loopback with one empty container. Needs `azurite-blob` on PATH. */
export async function startAzurite(name = "logs") {
  const [port] = await freePorts(1);
  const flags = ["--disableTelemetry", "--inMemoryPersistence", "--skipApiVersionCheck", "--silent"];
  const server = spawn("azurite-blob", ["--blobHost", "127.0.0.1", "--blobPort", `${port}`, ...flags], {
    cwd: tmpdir(),
    env: { ...process.env, AZURITE_ACCOUNTS: `test:${KEY}` },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(server, "spawn").catch(() => {
    throw new Error("azurite-blob is not on PATH; run npm install --global azurite@3.35.0");
  });
  const closed = once(server, "close");
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => /listens on/.test(text) && resolve(undefined));
    closed.then(() => reject(new Error("Azurite did not start")));
  });

  const connection = `DefaultEndpointsProtocol=http;AccountName=test;AccountKey=${KEY};BlobEndpoint=http://127.0.0.1:${port}/test`;
  const container = BlobServiceClient.fromConnectionString(connection).getContainerClient(name);
  await container.create();
  return {
    container,
    env: { AZURE_STORAGE_CONNECTION_STRING: connection },
    async stop() {
      server.kill("SIGKILL");
      await closed;
    },
  };
}
