-- What each recipient has been told, and what waits for them.
SELECT mailbox FROM outbox ORDER BY recipient;
