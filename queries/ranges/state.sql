-- All that is stored about the range lists, in one row. Most days' copies repeat the day before, so each set of
-- prefixes is given once. Times are epoch milliseconds.
SELECT
  (
    SELECT coalesce(list(sets), [])
    FROM (
      SELECT list, prefixes, list({created: epoch_ms(created), origin: origin}) AS copies
      FROM range_copies
      GROUP BY list, prefixes
    ) AS sets
  ) AS sets,
  (
    SELECT coalesce(list({list: list, tried: epoch_ms(tried), succeeded: epoch_ms(succeeded)}), [])
    FROM range_downloads
  ) AS downloads,
  fingerprint,
  NOT EXISTS (FROM kinds) AS is_empty
FROM ranges_judged;
