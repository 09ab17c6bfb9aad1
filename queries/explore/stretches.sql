-- When any selected host has logs. Run page/keep-stretches first.
SELECT DISTINCT epoch_ms(started) AS started, epoch_ms(ended) AS ended FROM stretches;
