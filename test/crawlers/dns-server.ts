import { createSocket } from "node:dgram";
import { once } from "node:events";
import ipaddr from "ipaddr.js";
import { onTestFinished } from "vitest";

const PTR = 12;
const CODES = { NXDOMAIN: 3, SERVFAIL: 2 };

function encodeName(name: string): Buffer {
  return Buffer.concat([...name.split("."), ""].map((label) => Buffer.from([label.length, ...Buffer.from(label)])));
}

/** Answers each name in `zone` with its one record, with SERVFAIL, or (for `silence`) not at all. Gives its address. */
export async function serveDns(zone: Record<string, string>): Promise<string> {
  const socket = createSocket("udp4").on("message", (query, peer) => {
    const labels = [];
    let end = 12;
    for (; query[end] > 0; end += query[end] + 1) labels.push(query.toString("latin1", end + 1, end + 1 + query[end]));
    const type = query.readUInt16BE(end + 1);
    const value = zone[labels.join(".").toLowerCase()] ?? "NXDOMAIN";
    if (value === "silence") return;

    const code = CODES[value] ?? 0;
    const parts = [
      query.subarray(0, 2),
      [0x81, 0x80 | code, 0, 1, 0, code ? 0 : 1, 0, 0, 0, 0],
      query.subarray(12, end + 5),
    ];
    if (code === 0) {
      const data = type === PTR ? encodeName(value) : ipaddr.parse(value).toByteArray();
      // A pointer to the question's name, then type, class, time to live and length.
      parts.push([0xc0, 12, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length], data);
    }
    socket.send(Buffer.concat(parts.map((part) => Buffer.from(part))), peer.port, peer.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void socket.close());
  return `127.0.0.1:${socket.address().port}`;
}
