-- Under which of its spellings is a URL stored? $typed is as the user gave it, and $encoded as a browser would send it.
SELECT url
FROM url_rows
WHERE url IN ($typed, $encoded)
GROUP BY url
ORDER BY url = $typed DESC
LIMIT 1;
