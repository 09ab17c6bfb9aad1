-- Narrows a bound scope to moments within its days, and to the kinds with certain labels. NULL selects everything.
SET VARIABLE selected_response = $response::VARCHAR;
SET VARIABLE selected_googlebot_type = $googlebotType::VARCHAR;
SET VARIABLE selected_status = $status::INTEGER;
SET VARIABLE selected_outcome = $outcome::VARCHAR;
SET VARIABLE selected_is_robots = $isRobots::BOOLEAN;

SET VARIABLE selected_since = coalesce(epoch_ms($start::BIGINT), getvariable('selected_since')::TIMESTAMP);
SET VARIABLE selected_until = coalesce(epoch_ms($end::BIGINT), getvariable('selected_until')::TIMESTAMP);
SET VARIABLE selected_splits_slots = nullif(
  slot_of(epoch_ms($start::BIGINT)) <> epoch_ms($start::BIGINT) OR slot_of(epoch_ms($end::BIGINT)) <> epoch_ms($end::BIGINT), false
);

SELECT getvariable('selected_since')::TIMESTAMP AS since, getvariable('selected_until')::TIMESTAMP AS until;
