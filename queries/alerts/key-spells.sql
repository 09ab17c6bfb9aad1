-- The spells of $failures or more answers in which a key URL did not answer well. `blips` is how often the URL has
-- had a spell, for each good answer: the chance that scattered trouble starts one.
WITH spells AS (
  SELECT
    url_key, any_value(key_url) AS url, healed, bool_or(used_to_answer) AS used_to_answer, mode(answer)::VARCHAR AS answer,
    mode(status) AS status, list(time ORDER BY time) AS times, count(*) OVER (PARTITION BY url_key) - 1 AS other_spells
  FROM alert_troubles
  WHERE host_id = $host_id AND key_url IS NOT NULL
  GROUP BY url_key, healed
)
SELECT
  url, healed, used_to_answer AS usedToAnswer, answer, status, times,
  other_spells / (coalesce(good_answers, 0) + 200) AS blips
FROM spells
LEFT JOIN alert_urls USING (url_key)
WHERE len(times) >= $failures
ORDER BY times[1], url;
