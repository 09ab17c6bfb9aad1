SELECT current_setting('threads') AS threads;
