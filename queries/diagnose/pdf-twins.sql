-- Which PDFs does Googlebot crawl beside an HTML page of the same name?
WITH pdfs AS (
  SELECT host, url, requests, document_name(path) AS name
  FROM notable_urls()
  WHERE content = 'PDF' AND last_outcome IN ('success', 'not-modified')
),
-- Only the pages whose last word is a PDF's are worth adding up and naming with care.
likely AS NOT MATERIALIZED (
  FROM period_rows
  SEMI JOIN (FROM scoped_kinds WHERE content = 'HTML' OR status >= 300) USING (kind_id)
  WHERE query IS NULL AND lower(parse_filename(rtrim(path, '/'), true))
    IN (SELECT unnest([parse_filename(name), parse_filename(name, true), 'index']) FROM pdfs)
),
pages AS (
  SELECT host, document_name(path) AS name, arg_max(url, (requests, url)) AS page, max(requests) AS page_requests
  FROM sum_urls('likely')
  WHERE content = 'HTML' AND last_outcome IN ('success', 'not-modified')
  GROUP BY host, name
),
twins AS (
  SELECT pdfs.host, pdfs.url AS pdf, requests AS pdf_requests, page AS url, page_requests, NULL AS since
  FROM pdfs
  JOIN pages ON pages.host IS NOT DISTINCT FROM pdfs.host AND pages.name = pdfs.name
),
staked AS (
  SELECT *, row_number() OVER (PARTITION BY host, url) = 1 AS is_first FROM visits_at_stake('twins')
)
SELECT
  host, pdf, pdf_requests, url AS page, page_requests, visits,
  count(*) OVER by_host AS overall_pdfs,
  sum(visits) FILTER (is_first) OVER by_host AS overall_visits
FROM staked
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY coalesce(visits, 0) DESC, pdf_requests DESC, pdf))
ORDER BY host, coalesce(visits, 0) DESC, pdf_requests DESC, pdf;
