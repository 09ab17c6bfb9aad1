-- What unattended runs remember. These tables are private, and each stays small however often runs come.

-- One row per recipient: what they have been told and what still waits, as a Mailbox (src/notify/mailbox.ts).
CREATE TABLE outbox (recipient VARCHAR NOT NULL, mailbox VARCHAR NOT NULL);

-- Episodes whose reminders were stopped. Late logs can change an id, so they are known by rule, host and time.
CREATE TABLE acknowledgements (rule VARCHAR NOT NULL, host VARCHAR, started TIMESTAMP NOT NULL, until TIMESTAMP NOT NULL);

-- The newest runs. `problem` is NULL for a good one.
CREATE TABLE runs (started TIMESTAMP NOT NULL, seconds DOUBLE NOT NULL, added BIGINT NOT NULL, sent INTEGER NOT NULL, problem VARCHAR);
