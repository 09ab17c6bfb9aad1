// Sending from `alerts` as a whole process, against a mail server on loopback.
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { generate } from "selfsigned";
import { describe, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { HOUR, isoTime } from "../../src/time.js";
import { cli, startCli } from "../support/cli.js";
import { combinedLog } from "../support/traffic.js";
import { NOW, setUp } from "./set-up.js";

test("kill -9 while sending loses no message, and repeats one only under the same Message-ID", async () => {
  const to = [..."abcdef"].map((name) => `${name}@example.com`);
  const { smtp, options } = await setUp({ to });
  await cli(["ingest"], options);
  const random = seeded(7);
  for (let round = 0; round < 5; round++) {
    const { child, done } = startCli(["alerts", "--send"], options);
    // The first kill comes before the server confirms. The others fall around the confirmation and the next message.
    smtp.onMessage = async () => {
      if (round > 0) return void setTimeout(() => child.kill("SIGKILL"), random(15) ** 2);
      child.kill("SIGKILL");
      await done;
    };
    await done;
  }
  smtp.onMessage = async () => {};
  expect((await cli(["alerts", "--send"], options)).code).toBe(0);

  const messages = smtp.take();
  expect(messages.length).toBeGreaterThan(to.length);
  expect([...new Set(messages.map((message) => message.to))].sort()).toEqual(to);
  expect(new Set(messages.map(({ id }) => id)).size).toBe(to.length);
  await cli(["alerts", "--send"], options);
  expect(smtp.take()).toEqual([]);
});

describe("alerts", async () => {
  const { private: key, cert } = await generate([{ name: "commonName", value: "loopback" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  const server = {
    key,
    cert,
    disabledCommands: [],
    authOptional: false,
    onAuth: ({ username, password }, _, done) =>
      password === "p@ss/w0rd" ? done(null, { user: username }) : done(new Error("no")),
  };

  test.each(["smtp", "smtps"])("--test logs in over TLS with %s://, if it trusts the certificate", async (scheme) => {
    const { smtp, file, options } = await setUp({ server: { ...server, secure: scheme === "smtps" } });
    options.env.CRAWLWATCH_SMTP_URL = `${scheme}://me%40example.com:p@ss%2Fw0rd@127.0.0.1:${smtp.port}`;
    const refused = await cli(["alerts", "--test"], options);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("NODE_EXTRA_CA_CERTS") });
    expect(refused.stdout + refused.stderr).not.toContain("w0rd");

    writeFileSync(file("issuer.pem"), cert);
    options.env.NODE_EXTRA_CA_CERTS = file("issuer.pem");
    expect((await cli(["alerts", "--test"], options)).code).toBe(0);
    expect(smtp.take()).toMatchObject([{ secure: true, user: "me@example.com", subject: "crawlwatch: test message" }]);
    expect(existsSync(file("crawlwatch.duckdb"))).toBe(false);
  });

  test("--ack with the id from the email stops the reminders", async () => {
    const { smtp, file, options } = await setUp();
    const failFor = (day) => {
      appendFileSync(
        file("access.log"),
        combinedLog(NOW + (day - 1) * 24 * HOUR, NOW + day * 24 * HOUR, () => 503),
      );
      return cli(["run", "--quiet", "--at", isoTime(NOW + day * 24 * HOUR)], options);
    };
    await failFor(1);
    const [, id] = /alerts --ack (\S+)/.exec(smtp.take()[0].text);
    await failFor(2);
    expect(smtp.take()).toMatchObject([{ subject: expect.stringContaining("still") }]);
    expect((await cli(["alerts", "--ack", id], options)).code).toBe(0);
    await failFor(3);
    expect(smtp.take()).toEqual([]);
  });
});
