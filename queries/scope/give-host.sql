-- Gives $host to the logs that name none, unless another log names it, and says whether it did.
SET VARIABLE given_host = (
  SELECT $host::VARCHAR FROM kinds HAVING count(*) FILTER (host = $host) = 0 AND count(*) FILTER (host IS NULL) > 0
);
SELECT getvariable('given_host') IS NOT NULL AS is_given;
