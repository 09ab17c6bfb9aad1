import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Failure } from "../../src/errors.js";
import { createParser } from "../../src/formats/detect.js";
import { convertRecords } from "../../src/formats/records/convert.js";
import { openLog } from "../../src/ingest/open-log.js";
import { chunksOf, gather } from "../../src/sources/bytes.js";
import { cliJson, scratch } from "../support/cli.js";
import { FUZZ, pieces, save } from "./support.js";

const AGENT = "Mozilla/5.0 (KHTML, like Gecko) (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const TIME = Date.parse("2026-11-02T10:00:00Z");
const COMBINED = `66.249.66.1 - - [02/Nov/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 1024 "-" "${AGENT}"`;
const HEADER = "time,ip,url,status,bytes,user_agent";
const row = (path = "/a", time = "2026-11-02T10:00:00Z") => `${time},66.249.66.1,${path},200,1024,"${AGENT}"`;
const record = (url = "/a") => ({
  time: "2026-11-02T10:00:00Z",
  ip: "66.249.66.1",
  url,
  status: 200,
  bytes: 1024,
  user_agent: AGENT,
});
const REQUEST = { time: TIME, peer: "66.249.66.1", path: "/a", status: 200, bytes: 1024, userAgent: AGENT };

const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const bytesOf = (data: string | Buffer) => (typeof data === "string" ? Buffer.from(data, "latin1") : data);

/** Each line's entry, or the reason why it is rejected. */
async function read(data: string | Buffer, options = {}) {
  const log = await openLog({ name: "log", chunks: chunksOf(...pieces(bytesOf(data), 5000)) });
  const layout = log.detect(options);
  if (layout === null) return [];
  const lines = (await gather(log.chunks)).toString("latin1").split("\n");
  return lines.map(createParser(layout, options)).filter((parsed) => parsed !== null);
}

const paths = async (data) => (await read(data)).map((entry) => (typeof entry === "string" ? "rejected" : entry.path));

async function convert(data: Buffer, head: Buffer, chunkSize: number): Promise<string> {
  const converted = await convertRecords({ name: "log", chunks: chunksOf(...pieces(data, chunkSize)) }, head);
  return converted ? (await gather(converted)).toString("latin1") : "";
}

describe("CSV", () => {
  test.each([
    ["no last newline", `${HEADER}\n${row()}`],
    [
      "a BOM, CRLF, titles and blank rows",
      `\xef\xbb\xbfAccess log,,,,,\r\nMade 2026-11-03 09:00, by ops\r\n\r\n${HEADER}\r\n,,,,,\r\n${row()}\r\n\r\n`,
    ],
    ["CR alone", `${HEADER}\r${row()}\r`],
    ["tabs", `Time\tIP\tURL\tStatus\tBytes\tUser Agent\n2026-11-02 10:00:00\t66.249.66.1\t/a\t200\t1,024\t${AGENT}\n`],
    [
      "German Excel",
      `sep=;\nTime;IP;URL;Status;Bytes;User-Agent\n02.11.2026 10:00;66.249.66.1;/a;200;1.024,00;"${AGENT}"\n`,
    ],
    ["a serial date and spaces", `${HEADER}\n46328.4166666667, 66.249.66.1, /a , 200.0, 1\xa0024, "${AGENT}"\n`],
    ["an unquoted comma in a last user agent", `${HEADER}\n${row().replaceAll('"', "")}\n`],
    [
      "Kibana",
      `"@timestamp","source.ip","url.original","http.response.status_code","http.response.body.bytes","user_agent.original"\n"Nov 2, 2026 @ 10:00:00.000","66.249.66.1","/a",200,"1,024","${AGENT}"\n`,
    ],
    ["Splunk's raw line", `_time,host,clientip,_raw\n2026-11-02T10:00:09Z,web1,10.0.0.1,${quoted(COMBINED)}\n`],
    ["nothing but raw lines", `message\n${quoted(COMBINED)}\n`],
    [
      "Datadog's second layer of quotes",
      `Date,Host,Service,Content\n2026-11-02T10:00:09Z,web1,nginx,${quoted(`"${COMBINED.replaceAll('"', '\\"')}"`)}\n`,
    ],
    [
      "Athena's CloudFront table",
      `date,time,location,bytes,request_ip,host,uri,status,user_agent,result_type,host_header\n2026-11-02,10:00:00,FRA2,1024,66.249.66.1,d1.cloudfront.net,/a,200,${quoted(AGENT.replaceAll(" ", "%20"))},Hit,example.com\n`,
    ],
  ])("%s", async (_, text) => {
    expect(await read(text)).toMatchObject([REQUEST]);
  });

  test("a code page's bytes are kept", async () => {
    expect(await paths(`${HEADER}\n${row("/caf\xe9")}\n${row("/\xc3\xa0")}\n`)).toEqual(["/caf%E9", "/%C3%A0"]);
  });

  test("a bad row does not lose the rest", async () => {
    const rows = [
      row("/1"),
      row("/cut").slice(0, -9),
      row("/2"),
      row('"/x"y'),
      row('"/3\nb"'),
      "2026-11-02T10:00:00Z,66.249.66.1,/short",
      HEADER,
      row("/4"),
    ];
    expect(await paths(`${HEADER}\n${rows.join("\n")}\n`)).toEqual([
      "/1",
      "rejected",
      "/2",
      "rejected",
      "/3%0Ab",
      "rejected",
      "/4",
    ]);
  });

  test("empty rows are refused past a limit, without reading on", async () => {
    async function* endless(start) {
      yield Buffer.from(start);
      for (;;) yield Buffer.from(',,"",,,\n'.repeat(10_000));
    }
    await expect(openLog({ name: "log", chunks: endless(`${HEADER}\n`) })).rejects.toThrow("10,000 empty rows");
    const padded = await openLog({ name: "log", chunks: endless(`${HEADER}\n${row()}\n`) });
    expect(padded.detect({}).format).toBe("columns");
    await expect(gather(padded.chunks)).rejects.toThrow("1,048,576 empty rows");
  });

  test("a text log is not taken for a table", async () => {
    for (const text of [
      `Site, server, month, year\n${COMBINED}\n`,
      `access.log\n${COMBINED}\n`,
      `log\n${COMBINED}\n`,
    ]) {
      expect((await read(text)).at(-1)).toMatchObject(REQUEST);
    }
  });

  test("durations count only when their unit is known", async () => {
    const duration = async (name, ...values) =>
      (await read(`${HEADER},${name}\n${values.map((value) => `${row()},"${value}"\n`).join("")}`))[0].durationMs;
    expect(await duration("duration", "31")).toBe(null);
    expect(await duration("request_time", "31000")).toBe(null);
    expect(await duration("request_time", "1,031")).toBe(1031);
    expect(await duration("Time Taken (ms)", "1,031", "12")).toBe(1031);
    expect(await duration("Time Taken (ms)", "1,031", "0,5")).toBe(1);
    expect(await duration("Time Taken (\xc2\xb5s)", "31000")).toBe(31);
    expect(await duration("request_time", "3.10E-02")).toBe(31);
    expect(await duration("latency", "0.031s")).toBe(31);
  });

  test("the configuration can name the columns", async () => {
    const text = `Zeit;Adresse;Seite;Antwort;Dauer;Programm\n2026-11-02 10:00:00;66.249.66.1;/a;200;0,031;"${AGENT}"\n`;
    const columns = {
      ts: "Zeit",
      ip: "Adresse",
      path: "Seite",
      status: "Antwort",
      duration_s: "Dauer",
      user_agent: "programm",
    };
    expect(await read(text)).toMatchObject([{ ...REQUEST, bytes: null, durationMs: null }]);
    expect(await read(text, { columns })).toMatchObject([{ ...REQUEST, bytes: null, durationMs: 31 }]);
    await expect(read(text, { columns: { ...columns, ip: "IP" } })).rejects.toThrow("it has Zeit, Adresse");
    await expect(read(text, { columns: { Zeit: "ts" } })).rejects.toThrow("OURS: THEIRS");
  });

  test("a header that a client can set is never the peer", async () => {
    const [entry] = await read(`${HEADER},x_real_ip\n${row().replace("66.249.66.1", "203.0.113.9")},66.249.66.1\n`);
    expect(entry).toMatchObject({ peer: "203.0.113.9", forwardedFor: "66.249.66.1" });
  });
});

describe("dates of digits alone", () => {
  const many = (date) => `${row("/a", `${date} 10:00`)}\n`.repeat(2000);

  test("are settled by a row far into the file", async () => {
    expect((await read(`${HEADER}\n${many("02/11/2026")}${many("13/11/2026")}`))[0].time).toBe(TIME);
    expect((await read(`${HEADER}\n${many("11/2/26")}${many("11/13/26")}`))[0].time).toBe(TIME);
  });

  test("are refused with the fix when nothing settles them", async () => {
    const text = `${HEADER}\n${many("01/01/2026")}${many("02/11/2026")}`;
    await expect(read(text)).rejects.toThrow(/"02\/11\/2026 10:00"; pass --log-format day-first/);
    expect((await read(text, { logFormat: "day-first" })).at(-1).time).toBe(TIME);
  });

  test("are read again, not twice, when the order is corrected", async () => {
    const [cwd, file] = [scratch(), save(`${HEADER}\n${row("/a", "02/11/2026 10:00")}\n`)];
    await cliJson(["ingest", file, "--log-format", "month-first"], { cwd });
    await cliJson(["ingest", file, "--log-format", "day-first"], { cwd });
    expect(await cliJson(["sql", "SELECT ts FROM requests"], { cwd })).toEqual([{ ts: "2026-11-02T10:00:00.000Z" }]);
  });
});

describe("JSON", () => {
  const [a, b] = [record("/a"), { ...record('/b"}]{'), events: [{ n: 1 }] }];
  const [lineA, lineB] = [JSON.stringify(a), JSON.stringify(b)];

  test.each([
    ["an array", JSON.stringify([a, b])],
    ["an indented array with a BOM", `\xef\xbb\xbf${JSON.stringify([a, b], null, 2).replaceAll("\n", "\r\n")}`],
    ["indented objects", `${JSON.stringify(a, null, 2)}\n${JSON.stringify(b, null, "\t")}\n`],
    ["an array under a title", `Export of "web", 2026-11-03 09:00\n\n${JSON.stringify([a, b], null, 2)}`],
    ["lines that end in CR alone", `${lineA}\r${lineB}\r`],
    ["objects run together", lineA + lineB],
    ["records, per line", `{"records":[]}\n{"records": [${lineA}]}\n{"records":[${lineB}]}\n`],
    [
      "a search result",
      JSON.stringify({ took: 3, hits: { total: { value: 2 }, hits: [{ _source: a }, { _source: b }] } }),
    ],
  ])("%s", async (_, text) => {
    expect(await paths(text)).toEqual(["/a", '/b"}]{']);
  });

  test("a damaged record does not lose the rest", async () => {
    const text = `[\n${lineA},\n${lineA.slice(0, -1)},\n${lineA},\n${lineA.slice(0, -9)}\n${lineA}\n]`;
    expect(await paths(text)).toEqual(["/a", "rejected", "/a", "rejected", "/a"]);
  });

  test("an empty array is an empty log", async () => {
    expect(await read("[]\n")).toEqual([]);
  });
});

async function parquet(select: string, options = ""): Promise<Buffer> {
  const path = join(scratch(), "log.parquet");
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await connection.run(`COPY (${select}) TO '${path}' (FORMAT parquet ${options})`);
  connection.closeSync();
  instance.closeSync();
  return readFileSync(path);
}

const OWN_VIEW = `SELECT TIMESTAMP '2026-11-02 10:00:00' AS ts, '66.249.66.1' AS ip, '/a' AS path, 200::SMALLINT AS status,
  1024::BIGINT AS bytes, '${AGENT}' AS user_agent, i::INTEGER AS duration_ms, i = 1 AS timeout, 'OK (200)' AS response`;

describe("Parquet", () => {
  test.each(["snappy", "gzip", "zstd", "brotli", "lz4_raw", "uncompressed"])("with %s", async (codec) => {
    const entries = await read(
      await parquet(`${OWN_VIEW} FROM range(5000) t(i)`, `, COMPRESSION ${codec}, ROW_GROUP_SIZE 2048`),
    );
    expect(entries.map((entry) => entry.durationMs)).toEqual([...Array(5000).keys()]);
    expect(entries.slice(0, 2)).toMatchObject([{ ...REQUEST, timeout: false }, { timeout: true }]);
  });

  test("Cloudflare's fields in lower case, with exact nanoseconds", async () => {
    const data = await parquet(`SELECT 1793613600002000000 AS edgestarttimestamp, '66.249.66.1' AS clientip,
      '/é' AS clientrequesturi, 403 AS edgeresponsestatus, ['block'] AS securityactions,
      unnest(['eyeball', 'earlyHintsCache']) AS clientrequestsource`);
    expect(await read(data)).toMatchObject([
      { time: TIME + 2, path: "/%C3%A9", edgeAction: "block" },
      { dropped: "earlyHintsCache" },
    ]);
  });

  test("CloudFront's own columns, also gzipped and with a typed date", async () => {
    const data =
      await parquet(`SELECT DATE '2026-11-02' AS date, '10:00:00' AS time, '66.249.66.1' AS c_ip, '/a' AS cs_uri_stem,
      '200' AS sc_status, '${AGENT.replaceAll(" ", "%20")}' AS cs_User_Agent, NULL::VARCHAR AS cs_Referer`);
    const cwd = scratch();
    expect(await cliJson(["ingest", save(data), save(gzipSync(data))], { cwd })).toMatchObject({
      added: 1,
      verified: 1,
    });
  });

  test("millions of equal rows pass the limit on decompressed size", async () => {
    const data = await parquet(`SELECT 1 AS ${"x".repeat(60)} FROM range(2000000)`, ", ROW_GROUP_SIZE 2000000");
    await expect(read(data)).rejects.toThrow("limit on decompressed size");
  });

  test("damage ends in rows or a message", async () => {
    const sample = await parquet(`${OWN_VIEW} FROM range(50) t(i)`);
    await expect(read(sample.subarray(0, -20))).rejects.toThrow("Parquet data is damaged");
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 }), async (changes) => {
      const data = Buffer.from(sample);
      for (const [offset, byte] of changes) data[4 + (offset % (data.length - 4))] = byte;
      await read(data).catch((error) => expect(error).toBeInstanceOf(Failure));
    });
    await fc.assert(property, FUZZ);
  }, 900_000);
});

describe.each([
  [
    "CSV",
    `${HEADER}\n${row()}\n`,
    [row(), row('"/b\nc"'), "\n", "\r\n", ",", '"', "x", " ", "13/11/2026 10:00", HEADER],
  ],
  ["JSON", `[${JSON.stringify(record())}`, [JSON.stringify(record(), null, 1), ...'{}[]",:\\\n x', '"a":']],
])("any %s", (_, start, parts) => {
  const files = fc
    .array(fc.constantFrom(...parts), { maxLength: 30, size: "max" })
    .map((rest) => bytesOf(start + rest.join("")));

  test("converts alike wherever chunks end, and a longer file begins as a shorter one does", async () => {
    const property = fc.asyncProperty(
      files,
      fc.integer({ min: 1, max: 99 }),
      fc.nat(),
      async (data, chunkSize, cut) => {
        const head = bytesOf(start);
        const whole = await convert(data, head, data.length);
        expect(await convert(data, head, chunkSize)).toBe(whole);
        const shorter = await convert(data.subarray(0, cut % data.length), head, chunkSize);
        expect(whole.startsWith(shorter.slice(0, shorter.lastIndexOf("\n") + 1))).toBe(true);
      },
    );
    await fc.assert(property, FUZZ);
  }, 900_000);

  test("ends in rows or a message", async () => {
    const property = fc.asyncProperty(files, fc.nat(200), fc.uint8Array({ maxLength: 5 }), async (data, at, noise) => {
      await read(Buffer.concat([data.subarray(0, at), noise, data.subarray(at)])).catch((error) =>
        expect(error).toBeInstanceOf(Failure),
      );
    });
    await fc.assert(property, FUZZ);
  }, 900_000);
});
