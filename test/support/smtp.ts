import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** A mail server on loopback that keeps what it accepts. Set `refuse` or `onMessage` to make it misbehave. */
export async function startSmtp(options = {}) {
  const smtp = {
    port: 0,
    url: "",
    received: [],
    /** Addresses that get a 550. `all` turns every connection away. */
    refuse: [],
    /** Called once a message is kept and before the client hears so. */
    onMessage: async (_message) => {},
    /** The messages since the last call. */
    take: () => smtp.received.splice(0),
  };
  const refusal = (text, responseCode) => Object.assign(new Error(text), { responseCode });
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: (_, done) => done(smtp.refuse.includes("all") ? refusal("down for repairs", 421) : undefined),
    onRcptTo: ({ address }, _, done) => done(smtp.refuse.includes(address) ? refusal("no such user", 550) : undefined),
    async onData(stream, { envelope, secure, user }, done) {
      // A client that is killed in mid-message has sent nothing.
      const parsed = await simpleParser(stream).catch(() => undefined);
      if (parsed === undefined) return;
      const { subject, text, html, messageId, headers } = parsed;
      const to = envelope.rcptTo.map(({ address }) => address).join();
      const message = { to, subject, text, html, id: messageId, headers, secure, user };
      smtp.received.push(message);
      smtp.onMessage(message).then(() => done(), done);
    },
    ...options,
  });
  // A client that is killed, or that refuses the certificate, resets its connection.
  server.on("error", () => {});
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  smtp.port = server.server.address().port;
  smtp.url = `smtp://127.0.0.1:${smtp.port}`;
  return smtp;
}
