-- The episodes that get no reminders, with times in epoch milliseconds.
SELECT rule, host, epoch_ms(started) AS started, epoch_ms(until) AS until FROM acknowledgements;
