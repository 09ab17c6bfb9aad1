import fc from "fast-check";
import { expect, test } from "vitest";
import { createClientResolver } from "../../src/crawlers/client.js";
import { UsageError } from "../../src/errors.js";

const GOOGLE = "66.249.66.1";
const resolve = createClientResolver(["198.51.100.0/24", "2001:db8::7", "Cloudflare"]);

test.each([
  [GOOGLE, null, GOOGLE, true],
  [`${GOOGLE}:443`, "203.0.113.9", GOOGLE, true],
  [`::ffff:${GOOGLE}`, null, GOOGLE, true],
  ["[2001:4860:4801:0010:0:0:0:A]:443", null, "2001:4860:4801:10::a", true],
  ["203.0.113.9", GOOGLE, "203.0.113.9", true],
  ["10.0.0.1", `${GOOGLE}, 203.0.113.9`, "203.0.113.9", true],
  ["10.0.0.1", `203.0.113.9, ${GOOGLE}, 198.51.100.4`, GOOGLE, true],
  ["198.51.100.7", `${GOOGLE}:41022,+198.51.100.40:50100`, GOOGLE, true],
  ["unix:", GOOGLE, GOOGLE, true],
  ["::1", GOOGLE, GOOGLE, true],
  ["2001:db8::7", GOOGLE, GOOGLE, true],
  ["172.70.1.1", GOOGLE, GOOGLE, true],
  ["172.70.1.1", `${GOOGLE}, 2a06:98c0:3600::103`, "2a06:98c0:3600::103", true],
  [`${GOOGLE}, 10.0.0.1`, null, GOOGLE, true],
  [`${GOOGLE}, 203.0.113.9`, null, "203.0.113.9", true],
  [null, `${GOOGLE}, 203.0.113.9`, "203.0.113.9", true],
  ["10.0.0.1", null, "10.0.0.1", false],
  ["10.0.0.1", "-", "10.0.0.1", false],
  ["198.51.100.7", "", "198.51.100.7", false],
  ["127.0.0.1", "192.168.0.5, 10.0.0.1", "192.168.0.5", false],
  ["10.0.0.1", `${GOOGLE}, unknown`, "unknown", false],
  ["crawl-66-249-66-1.googlebot.com", GOOGLE, "crawl-66-249-66-1.googlebot.com", false],
  ["1123631617", null, "1123631617", false],
  ["0.0.0.0", GOOGLE, "0.0.0.0", false],
  ["250.1.2.3", null, "250.1.2.3", false],
  [null, null, null, false],
])("peer %s with chain %s is %s", (peer, chain, ip, judgeable) => {
  expect(resolve(peer, chain)).toEqual({ ip, judgeable });
});

test("nothing that a client sends moves the blame from its own address", () => {
  const piece = fc.oneof(fc.constantFrom(GOOGLE, "10.0.0.1", "unix:", ",", " ", "+", '"', "[", "-"), fc.string());
  const forged = fc.array(piece).map((pieces) => pieces.join(""));
  const holds = (chain) =>
    resolve("203.0.113.9", chain).ip === "203.0.113.9" &&
    resolve("10.0.0.1", `${chain}, 203.0.113.9, 198.51.100.4`).ip === "203.0.113.9";
  fc.assert(fc.property(forged, holds), { seed: 1, numRuns: 1000 });
});

test.each(["cloudfront", "10.0.0.0/33", "10.0.0", "10.0.0.0/"])("refuses the proxy %s", (proxy) => {
  expect(() => createClientResolver([proxy])).toThrow(UsageError);
});
