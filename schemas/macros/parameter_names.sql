-- The names in a URL's query, in order and once each, such as ['page', 'sort'].
CREATE OR REPLACE MACRO parameter_names(url) AS list_sort(list_distinct(regexp_extract_all(url, '[?&]([^=&]*)', 1)));
