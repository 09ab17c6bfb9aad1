-- Applies newer ranges. For each address, $addresses gives the time until which it is verified, or NULL without a list.
CREATE OR REPLACE TEMP TABLE corrected AS
SELECT row_id, url_key, ts, CASE WHEN until IS NULL THEN 3 WHEN epoch_ms(ts) < until THEN 1 ELSE 2 END AS new_verdict
FROM request_rows
JOIN kinds USING (kind_id)
JOIN (
  SELECT unnest(from_json($addresses, '[{"ip": "VARCHAR", "crawler_class": "VARCHAR", "until": "BIGINT"}]'), recursive := true)
) USING (ip, crawler_class)
WHERE verdict NOT IN (0, new_verdict);

INSERT INTO touched SELECT url_key, ts FROM corrected;
UPDATE request_rows SET verdict = new_verdict FROM corrected WHERE corrected.row_id = request_rows.row_id;
