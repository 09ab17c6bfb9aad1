SELECT EXISTS (FROM visit_coverage WHERE is_counted) OR EXISTS (FROM search_performance) AS known;
