-- Which PDFs does Googlebot crawl beside an HTML page of the same name?
WITH named AS (
  SELECT
    host, url, content, requests,
    regexp_replace(lower(path), '(\.(pdf|html?|php|aspx?)|/index\.\w+|/)$', '') AS stem,
    regexp_extract(stem, '[^/]*$') AS file_name,
    -- In another folder, a number or a word such as "download" is no sign of the same document.
    CASE WHEN regexp_full_match(file_name, '.{0,3}|[\d_.-]+|download|print|index|file|document|view') THEN stem
      ELSE file_name END AS name
  FROM googlebot_urls()
  WHERE content IN ('PDF', 'HTML') AND last_outcome IN ('success', 'not-modified') AND (content = 'PDF' OR query IS NULL)
    AND EXISTS (FROM googlebot_urls() WHERE content = 'PDF')
),
pages AS (
  SELECT host, name, arg_max(url, (requests, url)) AS page, max(requests) AS page_requests
  FROM named
  WHERE content = 'HTML'
  GROUP BY host, name
)
SELECT
  pdfs.host, url AS pdf, requests AS pdf_requests, page, page_requests,
  count(*) OVER (PARTITION BY pdfs.host) AS overall_pdfs
FROM named AS pdfs
JOIN pages ON pages.host IS NOT DISTINCT FROM pdfs.host AND pages.name = pdfs.name
WHERE content = 'PDF'
QUALIFY is_shown(row_number() OVER (PARTITION BY pdfs.host ORDER BY requests DESC, url))
ORDER BY pdfs.host, requests DESC, url;
