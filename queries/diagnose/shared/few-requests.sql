-- How many requests are selected? It stops counting at $most.
SELECT count(*) AS requests FROM (FROM selected_rows LIMIT $most);
