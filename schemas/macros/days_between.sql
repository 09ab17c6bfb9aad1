CREATE OR REPLACE MACRO days_between(started, ended) AS
generate_series(local_day(started), local_day(ended), INTERVAL 1 DAY)::DATE[];
