-- Reads once the requests for a URL and its variants. $typed is as the user gave it, and $encoded as a browser sends it.
-- The first pass reads one narrow column, so that the second reads only the blocks that hold such a request.
CREATE TEMP TABLE url_row_ids AS
SELECT row_id FROM scoped_rows WHERE url_key IN (FROM keys_near($typed) UNION FROM keys_near($encoded)) AND is_selected_time(ts);

CREATE TEMP TABLE url_rows AS FROM selected_rows SEMI JOIN url_row_ids USING (row_id);
