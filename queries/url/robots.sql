-- May Googlebot, and each other crawler that fetched the URL, fetch it?
SELECT host, crawler, allowed, rule, line FROM robots WHERE url = $url ORDER BY host, crawler;
