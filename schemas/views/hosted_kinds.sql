-- The kinds without their labels, which cost time to bind.
CREATE OR REPLACE VIEW hosted_kinds AS
SELECT * REPLACE (host_of(host) AS host) FROM kinds;
