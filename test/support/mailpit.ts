import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { scratch } from "./cli.js";
import { freePorts } from "./seaweedfs.js";

/** A real mail server on loopback, which keeps its mail when it is stopped and started. Needs `mailpit` on PATH. */
export async function startMailpit(flags = ["--disable-version-check", "--smtp-disable-rdns"]) {
  const [web, port] = await freePorts(2);
  const places = ["-l", `127.0.0.1:${web}`, "-s", `127.0.0.1:${port}`, "-d", join(scratch(), "mail.db")];
  const api = async (path: string) => (await fetch(`http://127.0.0.1:${web}/api/v1/${path}`)).json();
  const seen = new Set();
  let stop = async () => {};

  async function start() {
    const server = spawn("mailpit", [...flags, ...places], { stdio: "ignore" });
    await once(server, "spawn").catch(() => {
      throw new Error("mailpit is not on PATH; install it (conda-forge: mailpit)");
    });
    const closed = once(server, "close");
    stop = async () => {
      server.kill();
      await closed;
    };
    await vi.waitFor(() => api("messages"), { timeout: 60_000, interval: 200 });
  }

  /** The messages that arrived since the last call, oldest first. */
  async function take() {
    const fresh = (await api("messages")).messages.filter(({ ID }) => !seen.has(ID)).reverse();
    for (const { ID } of fresh) seen.add(ID);
    const messages = await Promise.all(fresh.map(({ ID }) => api(`message/${ID}`)));
    return messages.map((mail) => ({
      to: mail.To[0].Address,
      subject: mail.Subject,
      text: mail.Text,
      html: mail.HTML,
      id: mail.MessageID,
    }));
  }

  onTestFinished(() => stop());
  await start();
  return { port, url: `smtp://127.0.0.1:${port}`, start, stop: () => stop(), take };
}
