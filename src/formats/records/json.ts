import type { Chunks } from "../../sources/bytes.js";

const [NEWLINE, SPACE, QUOTE, COLON, BACKSLASH] = [10, 32, 34, 58, 92];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

/** Above the limit on a line's length, so that a record cut off here is still refused by that limit. */
const KEPT_RECORD_BYTES = 2 << 20;

const ENVELOPE_BYTES = 1000;
const ENVELOPE =
  /^(\{[^\n]{0,1000}?)"(?:records|data|results?|logs|events|hits|items|entries|rows|value|messages|requests)" ?: ?\[ ?[{\]]/i;

/** The lists in which CloudWatch, OTLP and Loki batch lines. Whatever stands before them describes the batch. */
const BATCH = /"(?:logEvents|logRecords)" ?: ?\[ ?[{\]]|"values" ?: ?\[ ?\[ ?"\d{19}"/;
const BATCH_OPENING = /"(?:logEvents|logRecords)":\[$/;

/** Lines above the document that hold neither a bracket nor an address. */
const TITLES = /^(?:(?![^\n]*\d\.\d+\.\d+\.\d)[^\n{[]*\n){1,10}/;

/** Whether this opens a list of records. A request can hold a list too, but only after its address or status. */
function opensEnvelope(text: string): boolean {
  const before = ENVELOPE.exec(text)?.[1];
  return before !== undefined && !/\d\.\d+\.\d+\.\d|status\w*" ?: ?"?\d|agent/i.test(before);
}

/** Whether this is JSON other than one record a line: an array, indented, in an envelope, or run together. */
export function isJsonDocument(start: string): boolean {
  const text = start.replace(TITLES, "").trimStart();
  if (text[0] === "[") return /^\[\s*(\{\s*("|$)|\]|$)/.test(text);
  if (text[0] !== "{") return false;
  const [firstLine = ""] = text.split("\n", 1);
  const goesOn = firstLine.length < text.length && /[{[,]$/.test(firstLine.trimEnd());
  return (
    goesOn ||
    firstLine.includes('}{"') ||
    opensEnvelope(firstLine) ||
    BATCH.test(firstLine) ||
    firstLine.startsWith('{"resourceLogs":')
  );
}

/** Puts each record on a line of its own. A damaged one gets its line too, and is rejected there. */
export async function* jsonLines(source: Chunks): Chunks {
  let record = Buffer.allocUnsafe(4096);
  let length = 0;
  let lines: Buffer[] = [];
  /** The brackets that are open in the record. */
  const open: number[] = [];
  let previous = 0;
  let inString = false;
  let isEscaped = false;
  /** Inside Loki's list, whose records are lists too. */
  let inValues = false;

  const ending = (): string => record.toString("latin1", Math.max(0, length - 20), length);

  function isEmptyEnvelope(): boolean {
    return length < 20 && opensEnvelope(record.toString("latin1", 0, length));
  }

  function endRecord(): void {
    record[length] = NEWLINE;
    if (length > 0 && !isEmptyEnvelope()) lines.push(Buffer.from(record.subarray(0, length + 1)));
    length = open.length = 0;
  }

  function keep(byte: number): void {
    if (open.length === 0 || length === KEPT_RECORD_BYTES) return;
    if (length + 2 >= record.length) record = Buffer.concat([record], record.length * 2);
    record[length++] = byte;
  }

  function beginObject(): void {
    const opensList = (): boolean =>
      BATCH_OPENING.test(ending()) ||
      (length < ENVELOPE_BYTES && opensEnvelope(`${record.toString("latin1", 0, length)}{`));
    if (previous === OPEN_ARRAY && opensList()) {
      length = open.length = 0;
    } else if (previous !== COLON && open.at(-1) !== OPEN_ARRAY) {
      // An object cannot start here, so the record before it has lost its end.
      endRecord();
    }
    if (length < KEPT_RECORD_BYTES) open.push(OPEN_OBJECT);
  }

  function beginList(): void {
    if (
      previous === OPEN_ARRAY &&
      ending().endsWith('"values":[') &&
      record.toString("latin1", 0, Math.min(length, ENVELOPE_BYTES)).includes('"stream')
    ) {
      length = open.length = 0;
      inValues = true;
    }
    if ((open.length > 0 || inValues) && length < KEPT_RECORD_BYTES) open.push(OPEN_ARRAY);
  }

  function scan(chunk: Buffer): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] as number;
      if (inString) {
        if (byte === NEWLINE) endRecord();
        else keep(byte);
        inString = byte !== NEWLINE && (isEscaped || byte !== QUOTE);
        isEscaped = inString && !isEscaped && byte === BACKSLASH;
      } else if (byte > SPACE) {
        if (byte === OPEN_OBJECT) beginObject();
        else if (byte === OPEN_ARRAY) beginList();
        else if (byte === CLOSE_ARRAY && open.length === 0) inValues = false;
        keep(byte);
        if ((byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) && open.pop() && open.length === 0) endRecord();
        inString = byte === QUOTE;
        previous = byte;
      }
    }
  }

  for await (const chunk of source) {
    scan(chunk);
    if (lines.length > 0) yield Buffer.concat(lines);
    lines = [];
  }
  if (length > 0) yield record.subarray(0, length);
}
