// What to do about a mail that did not go, by the kind of fault.

/** What nodemailer adds to an error. */
export interface SmtpError extends Error {
  code?: string;
  /** The SMTP command that was answered, or `CONN`. */
  command?: string;
  response?: string;
  responseCode?: number;
  timeoutType?: string;
}

const SCHEMES = "use smtps:// for port 465 and smtp:// for 587 or 25";
const TRY_AGAIN = "a message that is due is tried again at the next run";

/** A server that speaks TLS from the start waits for the client, and so never greets one that does not. */
const TLS_PORTS = ["465", "2465"];

// Servers give these reasons under several codes and at any step, so the words count too.
const WANTS_TLS = /STARTTLS|\b(encryption|TLS|SSL)( is)? required|\b5\.7\.1[01]\b/i;
const WANTS_LOGIN = /\bauth\w*( is)? (required|needed)|not authenticated|authenticate first/i;
const WILL_NOT_RELAY = /\brelay\w* (access |is )?(denied|not )|\b(to|not) relay\b/i;
const BLAMES_SENDER = /\bsender\b(?![.@-]\w)|\b5\.1\.[78]\b/i;

function adviseOnRefusal({ code, command, response = "", responseCode }: SmtpError, url: URL): string {
  if (command === "STARTTLS")
    return "the server offers no TLS; a password needs it, unless CRAWLWATCH_SMTP_URL ends in ?requireTLS=false";
  // A 530 may name both, as in "authentication required, after STARTTLS", and a login brings TLS with it.
  const wantsLogin = WANTS_LOGIN.test(response) || WILL_NOT_RELAY.test(response);
  if (responseCode === 538 || (WANTS_TLS.test(response) && !(wantsLogin && !url.username)))
    return `the server wants TLS; ${SCHEMES}, without ignoreTLS`;
  if (responseCode === 534) return "the server wants another kind of login; put an app password in CRAWLWATCH_SMTP_URL";
  if (code === "EAUTH") return "check the user and password in CRAWLWATCH_SMTP_URL";
  if (responseCode === 530 || wantsLogin) {
    return url.username
      ? "the server wants a login, and took none that may send this; check the port (587 or 465) and the account"
      : "the server wants a login; put a user and password in CRAWLWATCH_SMTP_URL, as in smtp://user:password@host:587";
  }
  if (command === "MAIL FROM" || BLAMES_SENDER.test(response))
    return "the server refuses the sender; check that this account may send as email.from";
  if (responseCode === 552) return "the mailbox is full, or takes no message of this size; tell its owner";
  if (command === "DATA") return "the server refuses the message; check its spam rules, and that it trusts email.from";
  if (command === "RCPT TO" && !/\b5\.7\.\d/.test(response)) return "check the addresses in the configuration";
  return "the server's rules refuse mail from here; show its answer to whoever runs it";
}

function adviseOnConnection({ code, message, timeoutType }: SmtpError, url: URL): string {
  if (timeoutType === "GREETING_TIMEOUT") {
    if (url.protocol === "smtp:" && TLS_PORTS.includes(url.port)) return SCHEMES;
    return `the server is slow to greet; ${TRY_AGAIN}, and ?greetingTimeout=60000 in CRAWLWATCH_SMTP_URL waits longer`;
  }
  if (timeoutType === "CONNECT_TIMEOUT") return "check the host and port, and that no firewall blocks outgoing mail";
  if (/wrong version|packet length too long/.test(message)) return SCHEMES;
  if (/altnames/.test(message)) return "use the host name that the server's certificate has";
  if (/certificate (has expired|is not yet)/.test(message)) return "renew the certificate, or set this machine's clock";
  if (/certificate/i.test(message)) return "name the certificate's issuer in NODE_EXTRA_CA_CERTS";
  if (code === "EDNS") return "check the host's name in CRAWLWATCH_SMTP_URL, and this machine's DNS";
  if (code === "EAUTH") return "check the user and password in CRAWLWATCH_SMTP_URL";
  if (code === "EENVELOPE") return "check the addresses in the configuration";
  if (code === "EPROTOCOL") return "that is no mail server's answer; check the port in CRAWLWATCH_SMTP_URL";
  if (code === "ETIMEDOUT" || /closed|ECONNRESET|EPIPE/.test(message))
    return `the server stopped answering, which is often temporary; ${TRY_AGAIN}`;
  return "check the server and CRAWLWATCH_SMTP_URL";
}

/** A reply's first digit decides before anything else: a 4 is temporary, whichever step it answers. */
export function adviseOn(error: SmtpError, url: URL): string {
  const kind = Math.floor((error.responseCode ?? 0) / 100);
  if (kind === 4) return `the server calls this temporary; ${TRY_AGAIN}`;
  return kind === 5 ? adviseOnRefusal(error, url) : adviseOnConnection(error, url);
}
