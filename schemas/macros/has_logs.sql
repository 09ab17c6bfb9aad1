-- Whether any stored request is for a host that a joined file lists.
CREATE OR REPLACE MACRO has_logs(listed_host) AS
list_contains((SELECT coalesce(list(DISTINCT coalesce(kinds.host, '')), []) FROM hosted_kinds AS kinds), coalesce(listed_host, ''));
