import { describe, expect, test } from "vitest";
import { ADDRESSES, type TestRequest } from "../support/site.js";
import { findingWith, from, healthy, on } from "./site.js";

const atEdge = (request: TestRequest): TestRequest => ({ ...request, source: "cdn", layer: "cdn" });

describe("edge-only-errors", () => {
  const cdn = healthy().map((request) => ({ ...atEdge(request), originStatus: request.status ?? 200 }));
  const errors = (details: Partial<TestRequest>) =>
    on(34, 20, (index) => ({ url: `/guides/edge-${index}`, status: 503, ...details }));

  test.each([
    ["firewall: block", { status: 403, edgeAction: "block" }],
    ["no answer from the origin", { status: 522 }],
    ["the origin answered 200", { originStatus: 200 }],
  ])("finds the cause %s", async (cause, details) => {
    const finding = await findingWith("edge-only-errors", errors(details).map(atEdge), cdn);
    expect(finding).toMatchObject({ severity: "warning", evidence: [{ cause, requests: 20 }] });
  });

  test("finds a few each day that add up, and not a trickle", async () => {
    const daily = (count: number) => from(0, count, (serial) => ({ url: `/e${serial}`, status: 522 })).map(atEdge);
    expect((await findingWith("edge-only-errors", daily(4), cdn)).state).toBe("found");
    expect((await findingWith("edge-only-errors", daily(1), cdn)).state).toBe("clear");
  });

  test("is clear for errors that the origin gave", async () => {
    expect((await findingWith("edge-only-errors", errors({ originStatus: 503 }).map(atEdge), cdn)).state).toBe("clear");
  });

  test("goes by the origin's own log where the CDN's has no such fields", async () => {
    const both = [...healthy(), ...healthy().map(atEdge)];
    const unseen = await findingWith("edge-only-errors", errors({}).map(atEdge), both);
    expect(unseen.evidence).toMatchObject([{ cause: "not in the origin's log", requests: 20 }]);
    const seen = await findingWith("edge-only-errors", [...errors({}), ...errors({}).map(atEdge)], both);
    expect(seen.state).toBe("clear");
  });
});

describe("impostors", () => {
  const hammering = (ip: string, count = 300) => on(20, count, () => ({ ip }));

  test("offers the addresses for a firewall when that is safe", async () => {
    const finding = await findingWith("impostors", hammering(ADDRESSES.impostor));
    expect(finding.evidence).toMatchObject([{ ip: ADDRESSES.impostor, requests: 304 }]);
    expect(finding.action).toContain("block these addresses in the firewall");
  });

  const masked = healthy().map((request) => ({ ...request, ip: request.userAgent ? "66.249.90.0" : "66.249.66.0" }));
  test.each([
    ["older than these requests", on(400, 300, () => ({ ip: ADDRESSES.impostor })), on(400, 400, () => ({}))],
    ["masked", hammering("203.0.113.0"), masked],
    ["may record a proxy", hammering(ADDRESSES.impostor), on(20, 10, () => ({}))],
    ["Cloudflare", hammering("172.70.1.1"), healthy()],
    ["Google owns 1", hammering("66.249.81.91"), healthy()],
  ])("warns against blocking: %s", async (reason, planted, base) => {
    const { action } = await findingWith("impostors", planted, base);
    expect(action).toMatch(/^Do not block/);
    expect(action).toContain(reason);
  });

  test("is clear for a lesser crawler at another of Google's addresses", async () => {
    const favicons = on(20, 300, () => ({ ip: "66.249.81.91", userAgent: "Mozilla/5.0 Firefox/6.0 Google Favicon" }));
    expect((await findingWith("impostors", favicons)).state).toBe("clear");
  });
});

describe("geo-crawling", () => {
  const abroad = (count: number) => from(30, count, () => ({ ip: "34.89.198.81" }));

  test("notes a good share from outside the main ranges", async () => {
    const finding = await findingWith("geo-crawling", abroad(60));
    expect(finding.severity).toBe("notice");
    expect(finding.evidence[1]).toMatchObject({ region: "outside the main US ranges", requests: 300 });
  });

  test("warns when only the US ranges are refused", async () => {
    const refused = from(30, 50, () => ({ status: 403 }));
    expect((await findingWith("geo-crawling", abroad(10), refused)).severity).toBe("warning");
  });

  test("is clear for a stray request from abroad", async () => {
    expect((await findingWith("geo-crawling", abroad(1))).state).toBe("clear");
  });
});
