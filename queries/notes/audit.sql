-- Are there visits or clicks to report on, and AI crawlers or visits from assistants?
SELECT
  EXISTS (FROM visited_hosts()) OR EXISTS (FROM search_performance WHERE is_selected_host(host)) AS has_visits,
  EXISTS (FROM hosted_kinds JOIN crawler_facts USING (crawler) WHERE is_ai AND is_selected_host(host))
    OR EXISTS (FROM landings JOIN channel_facts USING (channel) WHERE kind = 'assistant' AND is_selected_host(host)) AS has_ai;
