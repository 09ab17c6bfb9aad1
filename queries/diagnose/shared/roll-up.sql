-- Works out the roll-ups of schemas/006-diagnosis.sql once, for all the checks to share.
SET VARIABLE evidence_rows = $evidence_rows::BIGINT;
CREATE TEMP TABLE rolled_up_urls AS FROM googlebot_urls();
CREATE TEMP MACRO googlebot_urls() AS TABLE FROM rolled_up_urls;
CREATE TEMP TABLE rolled_up_days AS FROM host_days();
CREATE TEMP MACRO host_days() AS TABLE FROM rolled_up_days;
