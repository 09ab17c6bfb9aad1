import { describe, expect, test } from "vitest";
import { AGENTS } from "../support/site.js";
import { findingsWith, findingWith, from, on, SITE } from "./site.js";

describe("oversize-files", () => {
  test("holds each type to its own limit", async () => {
    const sizes = {
      "/big": 2.2e6,
      "/app.js": 5e6,
      "/manual.pdf": 70e6,
      "/robots.txt": 600e3,
      "/a.log": 54e6,
      "/a.txt": 23e6,
    };
    const files = Object.entries(sizes).flatMap(([url, bytes]) => on(34, 2, () => ({ url, bytes })));
    const { evidence } = await findingWith("oversize-files", files);
    expect(evidence.map(({ url }) => url).sort()).toEqual(Object.keys(sizes).sort());
  });

  test("is clear for large media, sitemaps and PDFs, and for a page that has shrunk", async () => {
    const files = [
      ...["/film.mp4", "/source.tar.gz", "/sitemap.xml", "/manual.pdf", "/shrunk"].flatMap((url) =>
        on(30, 1, () => ({ url, bytes: 9e6 })),
      ),
      ...on(30, 1, () => ({ url: "/photo/17", bytes: 9e6, userAgent: AGENTS.image })),
      ...on(31, 1, () => ({ url: "/shrunk" })),
    ];
    expect((await findingWith("oversize-files", files)).state).toBe("clear");
  });
});

describe("resource-failures", () => {
  const referer = `${SITE}/products/item-3`;

  test("names the failing script and API call, and the pages that needed them", async () => {
    const loads = [
      ...from(0, 4, (_, day) => ({ url: "/js/main.js", referer, status: day < 33 ? 200 : 500 })),
      ...from(30, 1, () => ({ url: "/api/prices", referer, status: 403 })),
    ];
    expect((await findingWith("resource-failures", loads)).evidence).toMatchObject([
      { url: "/js/main.js", last_status: 500, failed: 8, needed_by: [referer] },
      { url: "/api/prices", last_status: 403, failed: 5 },
    ]);
  });

  test("is clear after an outage, for a removed bundle and for a missing image", async () => {
    const loads = [
      ...from(0, 6, (_, day) => ({ url: "/js/main.js", referer, status: day === 20 ? 503 : 200 })),
      ...on(30, 2, () => ({ url: "/js/old.1234abcd.js", referer, status: 404 })),
      ...from(0, 1, () => ({ url: "/img/gone.png", referer, status: 404 })),
    ];
    expect((await findingWith("resource-failures", loads)).state).toBe("clear");
  });
});

describe("empty-responses", () => {
  test("finds 201, 202, 204 and 200 with no more than headers", async () => {
    const answers = [{ status: 201 }, { status: 202 }, { status: 204, bytes: 0 }, { bytes: 0 }, { bytes: 450 }];
    const pages = on(34, 5, (index) => ({ url: `/empty-${index}`, ...answers[index] }));
    expect((await findingWith("empty-responses", pages)).evidence).toHaveLength(5);
  });

  test("finds one page that keeps answering 204", async () => {
    const page = from(30, 1, () => ({ url: "/products/blue", status: 204, bytes: 0 }));
    expect((await findingWith("empty-responses", page)).state).toBe("found");
  });

  test("is clear for beacons, HEAD requests, challenges, proofs of ownership and a proxy's second line", async () => {
    const answers = [
      ...on(34, 5, (index) => ({ url: `/collect?id=${index}`, status: 204, bytes: 0, referer: `${SITE}/` })),
      ...on(34, 5, (index) => ({ url: `/head-${index}`, method: "HEAD", bytes: 0 })),
      ...on(34, 5, (index) => ({ url: `/guarded-${index}`, status: 202, edgeAction: "challenge" })),
      ...on(34, 5, (index) => ({ url: `/google${index}abc.html`, bytes: 53 })),
      ...[9000, 230].flatMap((bytes) => on(34, 5, (index) => ({ url: `/logged-twice-${index}`, bytes }))),
    ];
    expect((await findingWith("empty-responses", answers)).state).toBe("clear");
  });
});

describe("redirects-to-home", () => {
  const redirects = (urlOf: (index: number) => string, location: string) =>
    on(34, 12, (index) => ({ url: urlOf(index), status: 301, location }));

  test("finds many URLs sent to any spelling of it", async () => {
    const locations = ["/", "/index.html", SITE, `${SITE}/?from=404`];
    const cases = locations.map((location, at) => [`site-${at}`, redirects((index) => `/retired/${index}`, location)]);
    const findings = Object.values(await findingsWith("redirects-to-home", Object.fromEntries(cases)));
    expect(findings).toMatchObject(Array(4).fill({ summary: expect.stringMatching(/^12 URLs/) }));
  });

  test("is clear for other spellings of the home page and for links out", async () => {
    const planted = [
      ...redirects((index) => `/index.php?ref=${index}`, "/"),
      ...redirects((index) => `/wiki/${index}`, "/index.php?title=Fog"),
      ...on(34, 12, (index) => ({
        url: `/we-like/${index}`,
        status: 302,
        location: `https://p${index}.example/?aff=1`,
      })),
      ...redirects((index) => `/out/${index}`, "https://partner.example.org/"),
    ];
    expect((await findingWith("redirects-to-home", planted)).state).toBe("clear");
  });
});

describe("redirect-chains", () => {
  const hop = (url: string, location: string, status = 301) => from(15, 1, () => ({ url, location, status }));

  test("follows chains and loops through absolute and relative targets", async () => {
    const hops = [
      hop("/a/1", `${SITE}/a/2`),
      hop("/a/2", "3"),
      hop("/a/3", "/guides/item-1"),
      hop("/x", "/y"),
      hop("/y", "/x"),
    ];
    const finding = await findingWith("redirect-chains", hops.flat());
    expect(finding.severity).toBe("warning");
    expect(finding.evidence).toMatchObject([
      { problem: "loop", chain: "/x -> /y -> /x" },
      { problem: "loop", url: "/y" },
      { problem: "chain", url: "/a/1", hops: 3 },
      { problem: "chain", url: "/a/2", hops: 2 },
    ]);
  });

  test("notes a single chain", async () => {
    const hops = on(34, 2, (index) => ({ url: `/step-${index}`, status: 301, location: `/step-${index + 1}` }));
    expect(await findingWith("redirect-chains", hops)).toMatchObject({ severity: "notice", evidence: [{ hops: 2 }] });
  });

  test("finds temporary redirects that last, whatever the URL answered before", async () => {
    const answers = (status: (day: number) => number, location: string | null = "/guides/item-1") =>
      from(0, 1, (_, day) => ({ url: "/a", status: status(day), location: status(day) === 302 ? location : null }));
    const cases = {
      always: ["/a", "/b", "/c"].flatMap((url) => hop(url, "/guides/item-1", 302)),
      once: answers((day) => (day < 13 ? 200 : day === 25 ? 503 : 302)),
      blind: answers((day) => (day < 13 ? 200 : 302), null),
      lately: answers((day) => (day === 25 ? 200 : 302)),
    };
    expect(await findingsWith("redirect-chains", cases)).toMatchObject({
      always: { summary: "3 redirects have been temporary for weeks." },
      once: { summary: "1 redirect has been temporary for weeks." },
      blind: { summary: expect.stringMatching(/^1 redirect has been temporary.*no redirect target/) },
      lately: { state: "clear" },
    });
  });

  test("takes neither a step to https for a loop, nor a login for a move", async () => {
    const hops = ["/a", "/b", "/c"].flatMap((url) => [
      ...from(15, 1, () => ({ url, scheme: "http", status: 301, location: SITE + url })),
      ...hop(`/account${url}`, "/login", 302),
    ]);
    expect((await findingWith("redirect-chains", hops)).state).toBe("clear");
  });
});

describe("pdf-twins", () => {
  test("pairs a PDF with the page of its name", async () => {
    const { evidence } = await findingWith(
      "pdf-twins",
      on(30, 2, () => ({ url: "/files/Item-1.pdf" })),
    );
    expect(evidence).toMatchObject([{ pdf: "/files/Item-1.pdf", pdf_requests: 2, page: "/guides/item-1" }]);
  });

  test("is clear where only a number is the same", async () => {
    const planted = on(30, 2, (index) => ({ url: index ? "/reports/2025.pdf" : "/news/2025/" }));
    expect((await findingWith("pdf-twins", planted)).state).toBe("clear");
  });
});

test("dead-urls finds what Google keeps asking for, and leaves out the mended, the forgotten and an outage", async () => {
  const feed = (status: (day: number) => number) => from(0, 5, (_, day) => ({ url: "/feed/", status: status(day) }));
  const cases = {
    gone: feed((day) => (day < 5 ? 200 : 404)),
    failing: from(30, 1, () => ({ url: "/search", status: 500 })),
    mended: feed((day) => (day < 33 ? 404 : 200)),
    forgotten: on(1, 200, () => ({ url: "/feed/", status: 410 })),
    probed: from(0, 5, () => ({ url: "/ads.txt", status: 404 })),
    outage: from(33, 300, (serial) => ({ url: `/rare/${serial % 100}`, status: 503 })),
  };
  const { gone, failing, ...others } = await findingsWith("dead-urls", cases);
  expect(gone).toMatchObject({
    severity: "notice",
    summary: expect.stringContaining("led by /feed/ with 150 requests"),
  });
  expect(failing.summary).toBe("1 URL has failed on every request while the site was up: /search.");
  expect(Object.values(others)).toMatchObject(Array(4).fill({ state: "clear" }));
});

test("a temporary redirect is excused for a login page, and not for a word that holds one", async () => {
  const to = (location: string) => from(10, 1, () => ({ url: "/guides/moved", status: 302, location }));
  const findings = await findingsWith("redirect-chains", {
    sso: to("/users/sign_in?next=1"),
    page: to("/authors/design-in-oslo"),
  });
  expect(findings).toMatchObject({ sso: { state: "clear" }, page: { state: "found" } });
});
