-- Was any log read at all, and any that is known to be about the selected host?
SELECT count(*) > 0 AS any_logs, coalesce(bool_or(is_selected_host(host)), false) AS host_logs FROM log_spans;
