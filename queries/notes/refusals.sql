-- Which hosts refused half of the requests on the last day that they were crawled? Host status does not count those.
WITH days AS (
  SELECT host, local_day(slot) AS day, sum(requests) AS crawled, sum(if(kind_answer = 'refused', requests, 0)) AS refused
  FROM (SELECT kind_id, slot, requests FROM selected_counts WHERE counted)
  JOIN (SELECT kind_id, host, kind_answer FROM scoped_kinds WHERE is_selected_host(host)) USING (kind_id)
  GROUP BY host, day
  QUALIFY day = max(day) OVER (PARTITION BY host)
)
SELECT host FROM days WHERE refused >= greatest(5, crawled / 2) ORDER BY refused DESC, host;
