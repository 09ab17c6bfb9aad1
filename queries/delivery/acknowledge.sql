-- Stops the reminders of the episode that overlaps these times, given in epoch milliseconds.
INSERT INTO acknowledgements VALUES ($rule, $host, epoch_ms($started::BIGINT), epoch_ms($until::BIGINT));
