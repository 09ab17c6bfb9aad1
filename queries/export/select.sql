-- Selects the days from $first to $last. With the views narrowed, `crawl` looks up only those days' first crawls.
SET VARIABLE narrows_views = true;
SET VARIABLE selected_since = $first::DATE::TIMESTAMP;
SET VARIABLE selected_until = ($last::DATE + 1)::TIMESTAMP;
