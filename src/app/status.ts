// The state of an unattended set-up.
import type { Config } from "../config/config.js";
import { rangeLists } from "../crawlers/refresh.js";
import { writeLetter } from "../notify/letter.js";
import { databaseOutbox, spareOutbox } from "../notify/outbox.js";
import { addressesOf, WEBHOOK } from "../notify/recipients.js";
import { holdingsOf, listRuns, type SourceStatus, type Status } from "../reports/runs.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { isoTime } from "../time.js";

const RUNS_SHOWN = 10;

export async function readStatus(store: Store, config: Config): Promise<Status> {
  const stored = await store.all<SourceStatus>(query("delivery/sources"));
  const unread = config.sources
    .filter(({ name }) => !stored.some(({ source }) => source === name))
    .map(({ name }) => ({ source: name, logs: 0, last_read: null, newest_line: null, newest_log: null }));

  const mailboxes = [...(await databaseOutbox(store).load()), ...(await spareOutbox(store.path).load())];
  // Nothing will be sent to an address that was taken out of the configuration.
  const isCurrent = (to: string): boolean => !config.file || [WEBHOOK, ...addressesOf(config)].includes(to);
  const waiting = mailboxes.flatMap((mailbox) => {
    const { recipient: to, message } = mailbox;
    if (message === undefined || !isCurrent(to)) return [];
    const { subject } = writeLetter(mailbox, config);
    return { to, subject, since: isoTime(message.queuedAt), attempts: message.attempts, error: message.error ?? null };
  });

  return {
    database: await holdingsOf(store),
    sources: [...stored, ...unread],
    runs: (await listRuns(store)).slice(0, RUNS_SHOWN),
    ranges: await rangeLists(store),
    waiting,
  };
}
