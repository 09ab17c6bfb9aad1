import fc from "fast-check";
import { expect, test } from "vitest";
import { urlPatternToRegex } from "../../src/config/url-pattern.js";
import { createRobotsMatcher, MAX_ROBOTS_BYTES, parseRobots } from "../../src/crawlers/robots.js";

function allows(text: string, url: string, crawler = "Googlebot Smartphone") {
  return createRobotsMatcher(parseRobots(Buffer.from(text)), crawler)(url)?.allow ?? true;
}

test.each([
  ["a rule is a prefix", "Disallow: /fish", "/fishing?x=1", false],
  ["case matters in a path", "Disallow: /fish", "/Fish", true],
  ["an empty rule forbids nothing", "Disallow:", "/", true],
  ["a rule without a slash matches nothing", "Disallow: fish", "/fish", true],
  ["* is anything", "Disallow: /*.php", "/a/b.php?c", false],
  ["$ is the end", "Disallow: /*.php$", "/b.php?c", true],
  ["$ elsewhere is itself", "Disallow: /a$b", "/a$b/c", false],
  ["the longest rule wins", "Allow: /p\nDisallow: /*.htm", "/page.htm", false],
  ["it wins from another folder's rules too", "Disallow: /shop/\nAllow: /*.css$", "/shop/a.css", true],
  ["Allow wins a tie", "Disallow: /a\nAllow: /a", "/a", true],
  ["index.html stands for its folder", "Disallow: /\nAllow: /d/index.html", "/d/", true],
  ["but not for what lies in it", "Disallow: /\nAllow: /d/index.html", "/d/x", false],
  ["letters beyond ASCII are encoded", "Disallow: /voilà", "/voil%c3%a0/x", false],
  ["escaped ASCII is not decoded", "Disallow: /%62az", "/baz", true],
  ["a comment is cut off", "Disallow: /a # /b", "/a", false],
  ["a typo is forgiven", "Disalow: /a", "/a", false],
  ["so is a missing colon", "disallow /a", "/a", false],
  ["robots.txt itself is always fetched", "Disallow: /", "/robots.txt", true],
])("%s", (_, rules, url, allowed) => {
  expect(allows(`User-agent: *\n${rules}`, url)).toBe(allowed);
});

test.each([
  [
    "its own group replaces *",
    "User-agent: *\nDisallow: /\nUser-agent: googlebot\nDisallow: /b",
    "Googlebot Desktop",
    true,
  ],
  ["also one without rules", "User-agent: *\nDisallow: /\nUser-agent: Googlebot", "Googlebot Desktop", true],
  [
    "groups of one name merge",
    "User-agent: googlebot\nAllow: /b\nUser-agent: googlebot\nDisallow: /",
    "Googlebot",
    false,
  ],
  ["a name is cut to its token", "User-agent: Googlebot/2.1\nDisallow: /", "Googlebot Desktop", false],
  [
    "Crawl-delay splits no group",
    "useragent: googlebot\nCrawl-delay: 1\nUser-agent: b\nDisallow: /",
    "Googlebot",
    false,
  ],
  ["rules before any group are ignored", "Disallow: /\nUser-agent: *", "Googlebot", true],
  ["images fall back to Googlebot", "User-agent: Googlebot\nDisallow: /", "Googlebot Image", false],
  ["but not the other way", "User-agent: Googlebot-Image\nDisallow: /", "Googlebot Desktop", true],
  ["the image group is the image crawler's", "User-agent: Googlebot-Image\nDisallow: /", "Googlebot Image", false],
  ["GoogleOther is not Googlebot", "User-agent: Googlebot\nDisallow: /", "GoogleOther", true],
  ["its kin fall back to it", "User-agent: GoogleOther\nDisallow: /", "GoogleOther-Image", false],
  ["AdsBot ignores *", "User-agent: *\nDisallow: /", "AdsBot-Google", true],
  ["and obeys its name", "User-agent: AdsBot-Google\nDisallow: /", "AdsBot-Google", false],
])("%s", (_, text, crawler, allowed) => {
  expect(allows(text, "/a", crawler)).toBe(allowed);
});

test.each(["\n", "\r\n", "\r"])("reads a BOM and the line ending %j, and numbers the lines", (ending) => {
  const text = ["\ufeffUser-agent: *", "", "  DISALLOW :\t/a  "].join(ending);
  expect(createRobotsMatcher(parseRobots(Buffer.from(text)), "Googlebot")("/a")).toMatchObject({
    text: "Disallow: /a",
    line: 3,
  });
});

test("ignores what follows the first 500 KiB", () => {
  expect(allows(`User-agent: *\n#${"x".repeat(MAX_ROBOTS_BYTES)}\nDisallow: /`, "/a")).toBe(true);
});

test("matches as a regular expression would", () => {
  const text = (units: string) =>
    fc.string({ unit: fc.constantFrom(...units), maxLength: 7 }).map((rest) => `/${rest}`);
  fc.assert(
    fc.property(text("ab/*$"), text("ab/$"), (pattern, url) => {
      expect(allows(`User-agent: *\nDisallow: ${pattern}`, url)).toBe(
        !new RegExp(urlPatternToRegex(pattern)).test(url),
      );
    }),
    { seed: 1, numRuns: 5000 },
  );
});
