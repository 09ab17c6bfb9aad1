-- Whether an address ends in zero, as an anonymiser leaves it. So does about one real address in 256.
CREATE OR REPLACE MACRO looks_masked(ip) AS coalesce(ends_with(ip, '.0') OR ends_with(ip, '::'), false);
