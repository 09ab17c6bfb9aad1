// Where mailboxes are kept.
import { readFile, rm, writeFile } from "node:fs/promises";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { writeAtomically } from "../write-atomically.js";
import type { Mailbox } from "./mailbox.js";

export interface Outbox {
  load(): Promise<Mailbox[]>;
  save(mailbox: Mailbox): Promise<void>;
}

export function databaseOutbox(store: Store): Outbox & { remove(recipient: string): Promise<void> } {
  const put = async (recipient: string, mailbox: string | null): Promise<void> => {
    await store.transaction(() => store.run(query("delivery/save-mailbox"), { recipient, mailbox }));
  };
  return {
    load: async () =>
      (await store.all<{ mailbox: string }>(query("delivery/mailboxes"))).map((row) => JSON.parse(row.mailbox)),
    save: (mailbox) => put(mailbox.recipient, JSON.stringify(mailbox)),
    remove: (recipient) => put(recipient, null),
  };
}

/**
 * For telling that the database cannot be used: a small file beside it, or memory where the disk fails too. Trouble
 * with this file must never keep that message from going out.
 */
export function spareOutbox(database: string): Outbox & { clear(): Promise<void> } {
  const file = `${database}.outbox.json`;
  let unwritten: Mailbox[] | undefined;
  const load = async (): Promise<Mailbox[]> =>
    unwritten ??
    readFile(file, "utf8")
      .then(JSON.parse)
      .catch(() => []);
  return {
    load,
    async save(mailbox) {
      const all = [...(await load()).filter(({ recipient }) => recipient !== mailbox.recipient), mailbox];
      unwritten = await writeAtomically(file, (draft) => writeFile(draft, JSON.stringify(all))).then(
        () => undefined,
        () => all,
      );
    },
    async clear() {
      unwritten = undefined;
      await rm(file, { force: true }).catch(() => undefined);
    },
  };
}
