-- The runs that are remembered, newest first.
SELECT started, seconds, added, sent, problem FROM runs ORDER BY started DESC;
