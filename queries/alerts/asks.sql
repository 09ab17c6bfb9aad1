-- Holds the questions that one query will answer together. Each has an `id`, and is about the times `from` to `until`.
CREATE OR REPLACE TEMP TABLE asks AS SELECT unnest(from_json($asks, $statement), recursive := true);

-- Joining by the day as well spares comparing each of a host's rows with each of its questions.
CREATE OR REPLACE TEMP VIEW asked_days AS
SELECT *, unnest(range(epoch_ms("from")::DATE, epoch_ms(until), INTERVAL 1 DAY))::DATE AS day FROM asks;

SET VARIABLE asked_from = epoch_ms($from::BIGINT);
SET VARIABLE asked_until = epoch_ms($until::BIGINT);
