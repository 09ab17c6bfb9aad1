-- Every URL that Googlebot fetched in the selection.
CREATE OR REPLACE VIEW url_sums AS
FROM sum_urls('period_rows');
