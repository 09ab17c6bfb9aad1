import { createServer } from "node:http";
import { join } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { acknowledge } from "../../src/notify/acknowledge.js";
import { deliver, deliverFailure } from "../../src/notify/deliver.js";
import { databaseOutbox, spareOutbox } from "../../src/notify/outbox.js";
import { listRuns, recordRun } from "../../src/reports/runs.js";
import { openStore } from "../../src/store/open.js";
import { isoTime } from "../../src/time.js";
import { scratch } from "../support/cli.js";
import { loadRequests } from "../support/site.js";
import { startSmtp } from "../support/smtp.js";
import { episode, hour } from "./episodes.js";

const CRITICAL = { severity: "critical", risks: ["throttle", "deindex"] };

async function setUp(settings = {}, secrets = {}, server = {}) {
  const smtp = await startSmtp(server);
  const store = await openStore(join(scratch(), "test.duckdb"), { access: "write" });
  onTestFinished(() => store.close());
  const email = { from: "crawlwatch@example.com", to: ["seo@example.com"], critical: [] };
  const post = { config: { ...DEFAULT_CONFIG, email, ...settings }, secrets: { smtpUrl: smtp.url, ...secrets } };
  const send = (at, episodes, occasion = {}) =>
    deliver(store, post, { alerts: { at: isoTime(hour(at)), alerts: episodes }, now: hour(at), ...occasion });
  /** The subjects that one run sends. */
  const run = async (at, episodes, occasion = {}) => {
    await send(at, episodes, occasion);
    return smtp.take().map(({ subject }) => subject);
  };
  return { smtp, store, post, send, run };
}

describe("an episode", () => {
  test("is told when it opens, worsens and recovers, and daily while critical", async () => {
    const { run } = await setUp();
    expect(await run(0, [])).toEqual([]);
    expect(await run(2, [episode(1, null)])).toEqual(["www.example.com: 503 errors; Google will crawl less"]);
    expect(await run(30, [episode(1, null, { requests: 900 })])).toEqual([]);
    const critical = [episode(1, null, CRITICAL)];
    expect(await run(31, critical)).toEqual(["www.example.com: worse: 503 errors; pages may drop out of Google"]);
    expect(await run(50, critical)).toEqual([]);
    // The night on which summer time begins has 23 hours.
    expect(await run(54, critical)).toEqual(["www.example.com: still 503 errors; pages may drop out of Google"]);
    expect(await run(60, [episode(1, 58, CRITICAL)])).toEqual(["www.example.com: recovered from 503 errors"]);
    expect(await run(99, [episode(1, 58, CRITICAL)])).toEqual([]);
  });

  test.each([
    ["URLs", { risks: ["deindex"], urls: 3 }, { urls: 20 }, { urls: 56 }],
    ["reach", {}, {}, { outage: { from: "2026-11-03T12:00:00.000Z", last: "2026-11-03T15:00:00.000Z" } }],
    ["sections", { section: "/a/", urls: 400 }, { urls: 500 }, { section: null, urls: 700 }],
    ["share", { peakShare: 0.06 }, { peakShare: 0.2, urls: 900 }, { peakShare: 0.9 }],
  ])("that grows a lot in %s is told again, once", async (_, first, little, much) => {
    const { run } = await setUp();
    const grown = (fields) => [episode(1, null, { ...first, ...fields })];
    await run(2, grown({}));
    expect(await run(26, grown(little))).toEqual([]);
    expect(await run(50, grown(much))).toEqual([expect.stringContaining("worse: ")]);
    expect(await run(74, grown(much))).toEqual([]);
  });

  test.each(["logs-missing", "logs-unusable"])("of %s is repeated daily, though it is a warning", async (rule) => {
    const { run } = await setUp();
    const blind = [episode(1, null, { rule, risks: [], headline: "no logs" })];
    await run(2, blind);
    expect(await run(14, blind)).toEqual([]);
    expect(await run(26, blind)).toEqual(["www.example.com: still no logs"]);
    expect(await run(27, [])).toEqual(["www.example.com: recovered from no logs"]);
  });

  test("that ended over 7 days before the first run is never sent; later, logs may be weeks late", async () => {
    const { run } = await setUp();
    const old = episode(-200, -199);
    expect(await run(0, [old, episode(-100, -99)])).toEqual([
      "www.example.com: 503 errors for 60 minutes, now recovered",
    ]);
    expect(await run(1, [old, episode(-100, -99)])).toEqual([]);
    expect(await run(400, [old, episode(-100, -99), episode(5, 6)])).toHaveLength(1);
  });

  test("is the same one when late logs move its start or merge it with another", async () => {
    const { run } = await setUp();
    await run(10, [episode(2, 3), episode(8, null)]);
    expect(await run(11, [episode(2, 3), episode(7, null)])).toEqual([]);
    expect(await run(12, [episode(1, null)])).toEqual([]);
  });

  test("that follows a recovery is news of its own, and leads the subject", async () => {
    const { run } = await setUp();
    await run(2, [episode(1, null)]);
    expect(await run(26, [episode(1, 3), episode(20, null)])).toEqual([
      "www.example.com: 503 errors; Google will crawl less (+1 more)",
    ]);
  });

  test("that comes back after its all-clear is told again", async () => {
    const { run } = await setUp();
    await run(3, [episode(1, 2.4)]);
    expect(await run(3.5, [episode(1, null)])).toEqual([expect.stringContaining("again 503 errors")]);
  });

  test("that is no longer found is withdrawn, not called recovered, unless it was missing logs", async () => {
    const { run } = await setUp();
    await run(2, [episode(1, null)]);
    expect(await run(3, [])).toEqual(["www.example.com: alert withdrawn (503 errors)"]);
    await run(4, [episode(1, null, { rule: "logs-missing", headline: "missing logs" })]);
    expect(await run(5, [])).toEqual(["www.example.com: recovered from missing logs"]);
    expect(await run(6, [])).toEqual([]);
  });

  test("is left alone by a run about another host or an earlier time", async () => {
    const { run } = await setUp();
    const now = [episode(1, 5), episode(9, null)];
    await run(10, now);
    expect(await run(11, [], { host: "shop.example.com" })).toEqual([]);
    expect(await run(2, [episode(1, null)])).toEqual([]);
    expect(await run(12, now)).toEqual([]);
  });

  test("that is acknowledged, also under an earlier id, gets no reminders but still its all-clear", async () => {
    const { run, store } = await setUp();
    await run(2, [episode(1, null, CRITICAL)]);
    const moved = [episode(0, null, CRITICAL)];
    await run(3, moved);
    const alerts = { at: isoTime(hour(3)), alerts: moved };
    await expect(acknowledge(store, "nope", alerts)).rejects.toThrow('no episode has the id "nope"');
    await acknowledge(store, "e1", alerts);
    expect(await run(30, moved)).toEqual([]);
    const next = [episode(0, 31, CRITICAL), episode(41, null, CRITICAL)];
    expect(await run(40, next.slice(0, 1))).toEqual([expect.stringContaining("recovered")]);
    await run(42, next);
    expect(await run(66, next)).toEqual([expect.stringContaining("still")]);
  });
});

test("recipients hear of their hosts and severities only", async () => {
  const { send, smtp } = await setUp({
    email: { from: "c@example.com", to: ["all@example.com"], critical: ["oncall@example.com"] },
    hosts: { "shop.example.com": { recipients: { warning: ["shop@example.com"], critical: ["boss@example.com"] } } },
  });
  const heard = async (at, episodes, occasion) => {
    await send(at, episodes, occasion);
    return smtp.take().map(({ to, text }) => `${to.split("@")[0]} ${text.match(/^\[\w+\] \w+/gm)}`);
  };
  const shop = { host: "shop.example.com" };
  expect(await heard(2, [episode(1, null), episode(1, null, shop)])).toEqual([
    "all [Warning] www,[Warning] shop",
    "shop [Warning] shop",
  ]);
  const worse = [episode(1, null), episode(1, null, { ...shop, ...CRITICAL })];
  expect(await heard(3, worse)).toEqual(["all", "oncall", "shop", "boss"].map((name) => `${name} [Critical] shop`));
  await send(4, worse, { problems: ["cannot read a.log"] });
  expect(smtp.take().map(({ to }) => to)).toEqual(["all@example.com"]);
});

describe("what cannot be sent", () => {
  test("stays due, and goes out with later news as one message that is up to date", async () => {
    const { run, send, smtp } = await setUp();
    smtp.refuse = ["all"];
    expect((await send(2, [episode(1, null)]))[0].error).toContain("down for repairs");
    await send(26, [episode(1, 3)], { problems: ["cannot read a.log: it is damaged"] });
    smtp.refuse = [];
    const later = [episode(1, 3), episode(2000, null, { rule: "timeouts", headline: "timeouts" })];
    await send(2001, later, { problems: [] });
    const messages = smtp.take();
    expect(messages).toHaveLength(1);
    expect(messages[0].text).toMatch(
      /\[Warning\].*timeouts[\s\S]*\[Recovered\].*503[\s\S]*later run went well[\s\S]*a\.log/,
    );
    expect(await run(2002, later, { problems: [] })).toEqual([]);
  });

  test("to one recipient neither blocks nor repeats the others", async () => {
    const { send, smtp } = await setUp({
      email: { from: "c@example.com", to: ["a@example.com", "b@example.com"], critical: [] },
    });
    smtp.refuse = ["a@example.com"];
    await send(2, [episode(1, null)]);
    await send(3, [episode(1, null)]);
    smtp.refuse = [];
    await send(4, [episode(1, null)]);
    expect(smtp.take().map(({ to }) => to)).toEqual(["b@example.com", "a@example.com"]);
  });

  test("keeps its Message-ID, until there is more to say", async () => {
    const { send, smtp } = await setUp();
    smtp.onMessage = () => Promise.reject(new Error("kept, but not confirmed"));
    await send(2, [episode(1, null)]);
    await send(3, [episode(0.5, null, { requests: 99 })]);
    await send(4, [episode(0.5, null, CRITICAL)]);
    const [first, repeat, more] = smtp.take().map(({ id }) => id);
    expect(repeat).toBe(first);
    expect(more).not.toBe(first);
  });

  test("leaves no password in the error or the outbox, even if the server quotes it", async () => {
    const onAuth = ({ password }, _, done) => done(new Error(`wrong: ${password}`));
    const { send, smtp, post, store } = await setUp({}, {}, { allowInsecureAuth: true, onAuth });
    post.secrets.smtpUrl = `smtp://me:s3cr%2Ft@127.0.0.1:${smtp.port}`;
    const [{ error }] = await send(2, [], { problems: [`cannot reach ${post.secrets.smtpUrl}`] });
    expect(error).toContain("wrong: [hidden]; check the user and password");
    expect(JSON.stringify(await databaseOutbox(store).load())).not.toContain("s3cr");
  });

  test("a dry run leaves due", async () => {
    const { send, run, post, smtp } = await setUp();
    post.dryRun = true;
    expect(await send(2, [episode(1, null)])).toHaveLength(1);
    expect(smtp.take()).toEqual([]);
    post.dryRun = false;
    expect(await run(2, [episode(1, null)])).toHaveLength(1);
  });
});

describe("a failed run", () => {
  test("is told once for each kind of problem, then daily, and again after a good run", async () => {
    const { run } = await setUp();
    const damaged = (name) => ({ problems: [`cannot read s3://logs/${name}.gz: the gzip data is damaged`] });
    expect(await run(0, [], damaged("ab"))).toEqual(["crawlwatch: the run failed, so problems may go unreported"]);
    expect(await run(1, [], damaged("cd"))).toEqual([]);
    expect(await run(2, [], { problems: ["cannot list s3://logs/: access denied"] })).toHaveLength(1);
    expect(await run(26, [], damaged("ab"))).toHaveLength(1);
    expect(await run(27, [], { problems: [] })).toEqual([]);
    expect(await run(28, [], damaged("ab"))).toHaveLength(1);
  });

  test("is told once without the database, by separate processes or where no file can be written", async () => {
    const { post, smtp, store } = await setUp();
    for (const pid of [11, 222]) await deliverFailure(spareOutbox(store.path), post, `locked by (PID ${pid})`, hour(1));
    expect(smtp.take()).toHaveLength(1);
    const inMemory = spareOutbox(join(store.path, "below-a-file"));
    for (const at of [1, 2]) await deliverFailure(inMemory, post, "no room", hour(at));
    expect(smtp.take()).toHaveLength(1);
  });

  test("without the database or the mail server is told by the next run that has both", async () => {
    const { post, smtp, store, run } = await setUp();
    smtp.refuse = ["all"];
    await deliverFailure(spareOutbox(store.path), post, "locked", hour(1));
    smtp.refuse = [];
    expect(await run(2, [], { problems: [] })).toEqual(["crawlwatch: an earlier run failed"]);
    expect(await run(3, [], { problems: [] })).toEqual([]);
  });
});

test("the weekly summary comes once a week, on its day in the configured zone", async () => {
  const { run, send, smtp, store } = await setUp({ weeklySummary: 1, timezone: "Europe/Berlin" });
  const request = (at, status) => ({ time: hour(at), status, host: "www.example.com" });
  await loadRequests(store, [
    request(-30, 200),
    request(10, 200),
    request(20, 200),
    request(30, 503),
    request(40, 200),
    ...[60, 84, 108].flatMap((at) => ["/a", "/b", "/c"].map((url) => ({ ...request(at, 502), url: url + at }))),
  ]);
  expect(await run(50, [])).toEqual([]);
  expect(await run(166.5, [])).toEqual([]);
  await send(167.5, []);
  const [{ subject, text }] = smtp.take();
  expect(subject).toBe("www.example.com: weekly summary, no alerts");
  expect(text).toContain("2026-11-02 to 2026-11-08");
  expect(text).toContain("13 requests from Google, of which 10 (76.9%) failed. The week before: 1.");
  expect(text).toContain("9 failures, mostly 502, usually at about 13:00 Europe/Berlin.");
  expect(await run(200, [])).toEqual([]);
  expect(await run(400, [])).toHaveLength(1);
});

test("what strangers wrote stays text in the subject, both bodies and the webhook, which is retried", async () => {
  const posts = [];
  let status = 500;
  const server = createServer(async (request, response) => {
    posts.push(JSON.parse(await readBody(request)).text);
    response.writeHead(status).end(request.url);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const { send, smtp } = await setUp({}, { webhookUrl: `http://127.0.0.1:${server.address().port}/T0KEN` });
  const nasty = "/<img src=x>```<!channel>@here[a](https://evil.example)\r\nBcc: x@example.com\x1b[2J";
  const episodes = [episode(1, null, { headline: nasty, summary: nasty, examples: [nasty], sql: nasty })];

  expect((await send(2, episodes)).map(({ error }) => error)).toEqual([
    undefined,
    "the answer was 500; check CRAWLWATCH_WEBHOOK_URL",
  ]);
  status = 200;
  await send(3, episodes);
  await send(4, episodes);

  const [mail, ...others] = smtp.take();
  expect([others.length, posts.length, mail.to, mail.headers.has("bcc")]).toEqual([0, 2, "seo@example.com", false]);
  expect(mail.html).not.toMatch(/<img|<!channel|href/);
  expect(mail.subject + mail.text + mail.html + posts[1]).not.toContain("\x1b");
  const [prose, , after, ...more] = posts[1].split("```");
  expect([after, more]).toEqual(["", []]);
  expect(posts[1]).not.toContain("<");
  expect(prose).not.toMatch(/@here|\]\(|:\/\//);
});

test("the tables stay small: old episodes and runs are forgotten, but not the last good run", async () => {
  const { run, store } = await setUp();
  const all = [];
  for (let day = 0; day < 100; day += 10) {
    all.push(episode(day * 24, day * 24 + 1));
    expect(await run(day * 24 + 2, all)).toEqual([expect.not.stringContaining("more")]);
  }
  expect((await databaseOutbox(store).load())[0].episodes).toHaveLength(4);
  for (let at = 0; at < 53; at++) {
    await recordRun(store, { started: isoTime(hour(at)), seconds: 1, added: 0, sent: 0, problem: at ? "bad" : null });
  }
  const runs = await listRuns(store);
  expect([runs.length, runs.at(-1).problem]).toEqual([51, null]);
});
