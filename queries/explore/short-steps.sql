  -- The summaries serve where a step holds whole slots.
  SELECT
    NULL AS host, time_bucket(to_minutes($minutes), first_request, $origin::TIMESTAMP) AS day, outcome, is_failure,
    sum(requests) AS requests, sum(bytes) AS bytes, sum(total_ms) AS total_ms, sum(timed) AS timed_requests
  FROM query_table(if($minutes % 5 = 0, 'selected_counts', 'selected_slot_rows'))
  JOIN scoped_kinds USING (kind_id)
  WHERE counted AND is_selected_host(host)
  GROUP BY ALL
