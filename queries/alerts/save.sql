-- Stores what was found for the $hosts, which were judged up to $at. What is stored for the others holds only up to the
-- first day that has $changed.
CREATE TEMP TABLE saved AS
SELECT unnest(from_json($hosts, '[{
  "host": "VARCHAR", "settings": "VARCHAR", "found": [{"started": "BIGINT", "last": "BIGINT", "detection": "VARCHAR"}]
}]'), max_depth := 2);

DELETE FROM judged_hosts WHERE EXISTS (FROM saved WHERE saved.host IS NOT DISTINCT FROM judged_hosts.host);
UPDATE judged_hosts SET valid_until = epoch_ms($changed::BIGINT) WHERE valid_until > epoch_ms($changed::BIGINT);
INSERT INTO judged_hosts SELECT host, settings, epoch_ms($at::BIGINT) FROM saved;

CREATE TEMP TABLE found AS
SELECT host, epoch_ms(one.started) AS started, epoch_ms(one.last) AS last, one.detection FROM (SELECT host, unnest(found) AS one FROM saved);
DELETE FROM detections
WHERE EXISTS (FROM saved WHERE saved.host IS NOT DISTINCT FROM detections.host) AND detection NOT IN (SELECT detection FROM found);
INSERT INTO detections FROM found WHERE detection NOT IN (SELECT detection FROM detections);

DELETE FROM judged_days WHERE day >= epoch_ms($changed::BIGINT);
INSERT INTO judged_days FROM day_checksums WHERE day >= epoch_ms($changed::BIGINT);
