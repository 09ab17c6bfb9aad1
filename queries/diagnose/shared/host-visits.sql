-- How many visits are at stake on each host as a whole?
WITH hosts AS (
  SELECT DISTINCT host, NULL::VARCHAR AS url, NULL AS since FROM hosted_kinds WHERE is_selected_host(host)
)
SELECT host, visits FROM visits_at_stake('hosts');
