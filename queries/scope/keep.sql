-- Works out once a view that several queries read. SQL cannot bind a table's name, so it is put in as text.
CREATE TEMP TABLE kept_$statement AS FROM query_table($view);
