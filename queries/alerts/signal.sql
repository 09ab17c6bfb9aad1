-- How often a signal counts in each slot, with up to $urls of its URLs as short hashes.
SELECT
  slot::DOUBLE AS time, sum(bad)::INTEGER AS bad, sum(googlebot)::INTEGER AS googlebot,
  min((url_key % 2147483647)::INTEGER, greatest(1, least(ceil($urls), 10000))::BIGINT) AS urls
FROM (
  SELECT slot_ms(time) AS slot, url_key, count(*) AS bad, count_if(is_googlebot) AS googlebot
  FROM alert_marks
  WHERE host_id = $host_id AND signal = $signal AND counts
  GROUP BY slot, url_key
)
GROUP BY slot;
