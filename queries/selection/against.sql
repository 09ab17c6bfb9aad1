-- Tells the period-comparison report on which day the earlier period starts. NULL leaves it just before the later one.
SET VARIABLE against = $against::DATE;
