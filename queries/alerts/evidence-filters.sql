-- The conditions that choose an episode's requests, one to a line. A line applies when the episode has a value for each
-- of its parameters. The same lines make the episode's `sql` and its counts, so the two cannot differ.
host IS NOT DISTINCT FROM $host
coalesce(host, $givenHost) = $givenHost
source = $source
ts BETWEEN $first AND $last
ts > $after AND ts < $before
answer = $answer
answer <> $otherAnswer
is_failing(answer) = $failing
since BETWEEN $turnedFrom AND $turnedTo
used_to_answer = $usedToAnswer
starts_with(url, $folder)
regexp_matches(url, $inSegment)
NOT regexp_matches(url, $inEarlierSegment)
list_contains($urls, url)
split_part(url, '?', 1) = $path
split_part(url, '?', 1) <> $otherPath
(verification = 'verified') = $verified
coalesce(crawler, 'Googlebot') LIKE $crawler
status = $status
file_type = $fileType
bytes BETWEEN $leastBytes AND $mostBytes
duration_ms >= $milliseconds
NOT regexp_matches(url, $ignored)
QUALIFY count(*) OVER (PARTITION BY host, url, since) >= $running AND epoch_ms(max(ts) OVER (PARTITION BY host, url, since) - since) >= $lasting
