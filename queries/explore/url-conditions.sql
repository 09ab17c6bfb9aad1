    AND starts_with(url, $folder)
    AND coalesce(nullif(regexp_extract(url, '^/([^?]*/)?'), ''), '/') = $directlyIn
    AND (contains(lower(url), lower($search)) OR contains(url, '%') AND contains(lower(decoded(url)), lower(decoded($search))))
