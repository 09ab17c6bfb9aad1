-- What did each crawler get for one URL, and when? Beside Google's crawl stand the other crawlers that are kept, unless
-- the scope names its own.
WITH others AS (
  FROM crawler_facts WHERE NOT selects_crawlers() AND crawler IN (SELECT crawler FROM kinds WHERE kind_id NOT IN (FROM crawl_kinds))
),
asked AS (
  SELECT crawler, false AS is_other, ts, answer FROM url_rows WHERE url = $url
  UNION ALL
  SELECT crawler, true, ts, answer_at(kind_answer, size_limit, bytes) AS answer
  FROM rows_of('others')
  JOIN (FROM scoped_kinds WHERE is_selected_host(host)) USING (kind_id)
  WHERE kind_id IN ($otherKinds) AND counted AND is_selected_time(ts) AND path = split_part($url, '?', 1) AND concat_ws('?', path, query) = $url
    AND is_selected_url($url) AND is_selected_answer(answer, file_type)
)
SELECT coalesce(crawler, 'Unknown') AS crawler, is_other, if($minutes >= 1440, local_day(ts), time_bucket(to_minutes($minutes), ts, $origin::TIMESTAMP)) AS step, answer, count(*) AS requests
FROM asked
GROUP BY ALL
ORDER BY step, crawler, answer;
