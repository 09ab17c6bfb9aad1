-- Stores one recipient's mailbox, or removes it when $mailbox is NULL.
DELETE FROM outbox WHERE recipient = $recipient;
INSERT INTO outbox SELECT $recipient, $mailbox::VARCHAR WHERE $mailbox::VARCHAR IS NOT NULL;
