-- Under which of its spellings is a URL stored? $typed is as the user gave it, and $encoded as a browser would send it.
SELECT url
FROM selected_rows
WHERE path IN (split_part($typed, '?', 1), split_part($encoded, '?', 1)) AND url IN ($typed, $encoded)
GROUP BY url
ORDER BY url = $typed DESC
LIMIT 1;
