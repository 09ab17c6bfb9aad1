-- Notes which ranges the stored verdicts follow.
UPDATE ranges_judged SET fingerprint = $fingerprint;
