// What tools call the fields of a request. Names are compared in lower case, without anything but letters and digits.
import { SECOND } from "../../time.js";
import { COLUMNS } from "../fields.js";
import type { Format } from "../format.js";

/** For each field its names, the most trustworthy first. */
const NAMES = {
  time: `ts timestamp timeiso8601 msec timestampms timestamputc eventtime eventtimestamp starttime datetime datetimeutc
    timeutc time timelocal timegenerated logtime requestdatetime requesttimestamp requesttime timemicros timeunixnano createdat date dateutc day`,
  /** The time of day, where the date has a column of its own. */
  clock: "time timeutc timelocal timeofday",
  peer: `ip remoteaddr remoteip remoteaddress sourceip sourceaddress srcip cip clientip networkclientip clientaddress
    clientaddr clientipaddress remotehost ipaddress requestip cliip csip remote client src`,
  // A client can set any of these, so they count only behind a trusted peer.
  forwardedFor: `forwardedfor httpxforwardedfor xforwardedfor xff proxyaddxforwardedfor httpcfconnectingip
    cfconnectingip httptrueclientip trueclientip httpxrealip xrealip realip clientip`,
  host: `originalhost httphost xhostheader hostheader headershost requesthost reqhost urldomain destinationdomain httpurldetailshost cshost vhost
    virtualhost host domain domainname authority site servername`,
  request: "request requestline httprequest req",
  method: "method requestmethod httpmethod httprequestmethod csmethod requestverb verb",
  scheme: "scheme urlscheme requestscheme httpurldetailsscheme",
  url: `originalrequesturiwithargs requesturi requri urloriginal originalurl originaluri url requesturl urlfull fullurl httpurl uri path requestpath
    urlpath uripath httpurldetailspath csuristem csuri request page`,
  query: "query querystring qstr args urlquery uriquery csuriquery requestquery",
  protocol: "protocol serverprotocol requestprotocol requestproto httpprotocol csversion proto httpversion",
  status: `status statuscode httpstatus httpstatuscode httpresponsestatuscode responsestatus responsecode
    responsestatuscode scstatus elbstatuscode httpcode response code`,
  timeout: "timeout",
  bytes: `bytes bodybytessent bytessent sentbytes scbytes httpresponsebodybytes networkbyteswritten responsebytes
    responsesize responsebodysize bodybytes bytesout sizebytes size`,
  userAgent: "useragent httpuseragent useragentoriginal csuseragent requestuseragent useragentstring requa agent ua",
  referer: "referer referrer httpreferer httpreferrer httprequestreferrer csreferer requestreferer",
  contentType:
    "senthttpcontenttype responsecontenttype httpresponsemimetype sccontenttype resctype contenttype mimetype",
  location: "senthttplocation redirecturl redirectlocation location",
  cacheStatus: "cachestatus upstreamcachestatus",
  originStatus: "originstatus upstreamstatus targetstatuscode backendstatus",
  edgeAction: "edgeaction",
  requestId: "requestid reqid",
};

export type Field = keyof typeof NAMES;

export const ALIASES = Object.entries(NAMES).map(([field, names]) => [field as Field, names.split(/\s+/)] as const);

export const REQUIRED_FIELDS: Field[] = ["time", "peer", "url", "status"];

export function simplify(name: string): string {
  // The byte B5 ends the µ of µs, in UTF-8 and in Latin-1.
  return name
    .replaceAll("\xb5", "u")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
}

export function fieldNamed(name: string): Field | undefined {
  const simple = simplify(name);
  return ALIASES.find(([, aliases]) => aliases.includes(simple))?.[0];
}

/** The fields that a header's names stand for. A request line holds a URL. */
export function fieldsNamed(names: string[]): Set<Field> {
  return new Set(names.flatMap((name) => fieldNamed(name) ?? []).map((field) => (field === "request" ? "url" : field)));
}

const UNITS: [suffix: RegExp, ms: number][] = [
  [/^(ms|msecs?|millis|millisec(ond)?s?)$/, 1],
  [/^(us|usecs?|micros|microsec(ond)?s?)$/, 1e-3],
  [/^(ns|nanos|nanosec(ond)?s?)$/, 1e-6],
  [/^(s|secs?|seconds)$/, SECOND],
];

export function unitNamed(suffix: string): number | undefined {
  return UNITS.find(([pattern]) => pattern.test(suffix))?.[1];
}

/** Matches the simplified name of a total duration. Its group is what may be a unit. */
export const DURATION_NAME =
  /^(?:(?:request|response|total|event|req|resp|elapsed)(?:time|duration)|duration|latency|elapsed|timetaken)(?:in)?(.*)$/;

/** The unit that a key of the configuration's `columns` gives, as `duration_s` does. */
export function unitOfKey(key: string): number | undefined {
  return unitNamed(DURATION_NAME.exec(simplify(key))?.[1] ?? "");
}

export function unitWarning(column: string): string {
  return `the unit of its ${column} cannot be told, so response times are unknown; give it in the source's configuration, as in columns: { duration_ms: ${column} }, or duration_s or duration_us`;
}

export const COLUMN_ADVICE: Format["advice"] = Object.fromEntries(
  Object.keys(COLUMNS).map((column) => [
    column,
    `${column === "host" ? "pass --host, " : ""}add it to the log, or name its column in the source's configuration: columns: { ${column}: NAME }`,
  ]),
);
