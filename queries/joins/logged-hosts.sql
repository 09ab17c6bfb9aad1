-- Which of the selected hosts are in the logs? NULL stands for the lines that name none.
SELECT coalesce(list(DISTINCT host), []) AS hosts FROM hosted_kinds WHERE is_selected_host(host);
