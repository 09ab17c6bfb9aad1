-- Whether close-open-lines.sql has anything to do.
SELECT count(*) AS count FROM open_lines WHERE ts BETWEEN epoch_ms($started) AND epoch_ms($ended);
