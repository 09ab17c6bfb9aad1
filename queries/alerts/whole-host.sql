-- To visits_at_stake(), no URL stands for all of a host's.
SELECT NULL::VARCHAR AS url
