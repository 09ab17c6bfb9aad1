-- The named hosts that the logs cover.
SELECT DISTINCT host FROM coverage WHERE host IS NOT NULL ORDER BY host;
