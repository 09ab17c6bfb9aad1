-- The selected addresses that failed verification.
SELECT DISTINCT ip FROM labelled_rows WHERE verification = 'spoofed' AND is_selected_time(ts) AND is_selected_host(host);
