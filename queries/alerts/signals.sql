-- How often each signal counts on each host, so that a rule with too little to go on asks no further.
SELECT host_id AS hostId, signal, count(*) AS marks FROM alert_marks WHERE counts GROUP BY host_id, signal;
