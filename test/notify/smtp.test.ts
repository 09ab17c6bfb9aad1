// The advice that comes with each kind of mail fault, from a scripted server on loopback.
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { createMailer } from "../../src/notify/smtp.js";
import { adviseOn } from "../../src/notify/smtp-advice.js";

const GOOD = { greeting: "220 hello", EHLO: "250-hello\r\n250 AUTH PLAIN", AUTH: "235 ok", DATA: "354 go on" };

/** Sends a mail to a server that answers well but for `replies`. Null is silence, and an empty reply hangs up. */
async function errorWith(replies, address = "smtp://HOST") {
  const server = createServer((socket) => {
    const answer = (step) => {
      const reply = { ...GOOD, ...replies }[step];
      if (reply === "") socket.end();
      else if (reply !== null) socket.write(`${reply ?? "250 ok"}\r\n`);
    };
    answer("greeting");
    const lines = createInterface({ input: socket }).on("error", () => {});
    lines.on("line", (line) => {
      const step = /^(EHLO|STARTTLS|AUTH|MAIL|RCPT|DATA|\.$)/.exec(line)?.[1];
      if (step) answer(step);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const send = createMailer(address.replace("HOST", `127.0.0.1:${server.address().port}`), "c@example.com");
  return send("seo@example.com", { subject: "s", topics: [], footer: "" }, "id").then(
    () => "sent",
    (error) => error.message,
  );
}

const LOGIN = "smtp://me:secret@HOST";

test.each([
  [{ greeting: "421 4.3.2 too busy" }],
  [{ EHLO: "250-hello\r\n250 STARTTLS", STARTTLS: "454 4.7.0 TLS not available due to local problem" }],
  [{ AUTH: "454 4.7.0 Temporary authentication failure" }],
  [{ MAIL: "451 4.3.0 local error" }],
  [{ RCPT: "450 4.2.0 greylisted" }],
  [{ RCPT: "452 4.2.2 over quota" }],
  [{ DATA: "451 4.3.0 queue file write error" }],
  [{ ".": "451 4.7.1 certificate lookup failed, try later" }],
])("%j is temporary, and nothing is to be changed", async (replies) => {
  const error = await errorWith(replies, LOGIN);
  expect(error).toContain(Object.values(replies).at(-1));
  expect(error).toMatch(/; the server calls this temporary; a message that is due is tried again at the next run$/);
});

test.each([
  [{ MAIL: "530 5.7.0 Authentication required" }, "wants a login; put a user and password"],
  [{ RCPT: "530 go away" }, "wants a login; put a user and password"],
  [{ MAIL: "530 5.7.57 Client not authenticated to send mail" }, "wants a login; put a user and password"],
  [{ RCPT: "554 5.7.1 <seo@example.com>: Relay access denied" }, "wants a login; put a user and password"],
  [{ RCPT: "550 SMTP AUTH is required on this port" }, "wants a login; put a user and password"],
  [{ EHLO: "250 hello", MAIL: "530 5.7.0 Authentication required" }, "took none that may send this", LOGIN],
  [{ MAIL: "530 5.7.0 Must issue a STARTTLS command first" }, "wants TLS"],
  [{ AUTH: "538 5.7.11 Encryption required" }, "wants TLS", LOGIN],
  [{ STARTTLS: "502 5.5.1 not implemented" }, "offers no TLS", `${LOGIN}?requireTLS=true`],
  [{ AUTH: "535 5.7.8 bad credentials" }, "check the user and password", LOGIN],
  [{ AUTH: "534 5.7.9 Application-specific password required" }, "app password", LOGIN],
  [{ MAIL: "550 not yours" }, "may send as email.from"],
  [{ RCPT: "553 5.7.1 Sender address rejected: not owned by user" }, "may send as email.from", LOGIN],
  [{ RCPT: "550 5.1.1 <sender@relay.example>: no such user" }, "check the addresses"],
  [{ RCPT: "550 5.1.1 User unknown in relay recipient table" }, "check the addresses"],
  [{ RCPT: "552 5.2.2 over quota" }, "mailbox is full"],
  [{ RCPT: "554 5.7.1 client host is on a block list" }, "whoever runs it"],
  [{ greeting: "554 no service for you" }, "whoever runs it"],
  [{ ".": "550 5.7.1 looks like spam" }, "spam rules"],
  [{ greeting: "* OK IMAP ready" }, "check the port"],
  [{ RCPT: "" }, "often temporary"],
  [{}, "use smtps:// for port 465", "smtps://HOST"],
])("%j: %s", async (replies, advice, address) => {
  expect(await errorWith(replies, address)).toContain(advice);
});

test("a slow greeting is put down to TLS only on a port that speaks TLS first", async () => {
  const error = await errorWith({ greeting: null }, "smtp://HOST?greetingTimeout=50");
  expect(error).toContain("slow to greet");
  expect(error).not.toMatch(/TLS|smtps/);
  const timeout = { code: "ETIMEDOUT", timeoutType: "GREETING_TIMEOUT" };
  expect(adviseOn(timeout, new URL("smtp://mail.example.com:465"))).toContain("use smtps://");
  expect(adviseOn(timeout, new URL("smtps://mail.example.com:465"))).toContain("slow to greet");
});
