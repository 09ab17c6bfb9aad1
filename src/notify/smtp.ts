import { Failure, messageOf, UsageError } from "../errors.js";
import { SECOND } from "../time.js";
import { renderEmailHtml } from "./email-html.js";
import type { Letter } from "./letter.js";
import { adviseOn, type SmtpError } from "./smtp-advice.js";
import { renderText } from "./text.js";

/** The database stays locked while mail is sent, so a server that hangs is given up on soon. */
const CONNECT_TIMEOUT_MS = 10 * SECOND;
const ANSWER_TIMEOUT_MS = 30 * SECOND;

/** Errors about one message. Any other is about the server, and would only repeat for the next recipient. */
const MESSAGE_ERRORS = ["EENVELOPE", "EMESSAGE"];

const EXAMPLE = "such as smtps://user:password@mail.example.com:465";

export function parseSmtpUrl(text: string | undefined): URL {
  if (text === undefined)
    throw new UsageError(`CRAWLWATCH_SMTP_URL is not set; set it to your mail server, ${EXAMPLE}`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An unescaped / or # in a password makes the user the host and the password the port.
  if (url && /^smtps?:$/.test(url.protocol) && url.hostname && url.pathname.length <= 1 && !url.hash) return url;
  throw new UsageError(
    `CRAWLWATCH_SMTP_URL is not a URL ${EXAMPLE}; in a password, write / as %2F, # as %23 and ? as %3F`,
  );
}

export type Send = (recipient: string, letter: Letter, id: string) => Promise<void>;

/** Sends each message over its own connection, so that a refused one cannot affect the next. */
export function createMailer(smtpUrl: string | undefined, from: string): Send {
  let serverFailure: Failure | undefined;
  return async (to, letter, id) => {
    if (serverFailure) throw serverFailure;
    const url = parseSmtpUrl(smtpUrl);
    const { createTransport } = await import("nodemailer");
    const greetingTimeout = Number(url.searchParams.get("greetingTimeout")) || CONNECT_TIMEOUT_MS;
    const transport = createTransport({
      url: url.href,
      // A password never crosses a network in the clear.
      requireTLS: url.password !== "" && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname),
      // nodemailer cuts the wait for a greeting short at either of the other two.
      greetingTimeout,
      connectionTimeout: Math.max(greetingTimeout, CONNECT_TIMEOUT_MS),
      socketTimeout: Math.max(greetingTimeout + SECOND, ANSWER_TIMEOUT_MS),
    });
    try {
      await transport.sendMail({
        from,
        to,
        subject: letter.subject,
        text: renderText(letter),
        html: renderEmailHtml(letter),
        messageId: `<${id}@${/@([\w.-]+)>?$/.exec(from)?.[1] ?? "crawlwatch.invalid"}>`,
        // Keeps out-of-office replies away.
        headers: { "Auto-Submitted": "auto-generated" },
      });
    } catch (cause) {
      const error: SmtpError = cause instanceof Error ? cause : new Error(messageOf(cause));
      const failure = new Failure(`${error.message.trim()}; ${adviseOn(error, url)}`);
      if (!MESSAGE_ERRORS.includes(error.code ?? "")) serverFailure = failure;
      throw failure;
    } finally {
      transport.close();
    }
  };
}
