import type { Store } from "../../src/store/store.js";

/** By default one visit from Google to www.example.com that gets 200. */
export interface TestVisit {
  time: number | string;
  path: string;
  count?: number;
  host?: string | null;
  channel?: string;
  status?: number;
}

/** Stores visits as if the store's logs had been read with --visits. */
export async function addVisits(store: Store, visits: TestVisit[]): Promise<Store> {
  const rows = visits.map(({ time, ...visit }) => ({
    ...{ count: 1, host: "www.example.com", channel: "google", status: 200, ...visit },
    time: Math.floor(new Date(time).getTime()),
  }));
  await store.run(
    `UPDATE reads SET visits = true;
    CREATE OR REPLACE TEMP TABLE test_visits AS
    SELECT (SELECT count(*) FROM visit_kinds) + row_number() OVER () AS kind_id, *
    FROM (
      SELECT unnest(from_json($rows, '[{"time": "BIGINT", "path": "VARCHAR", "count": "BIGINT", "host": "VARCHAR",
        "channel": "VARCHAR", "status": "INTEGER"}]'), recursive := true)
    );
    INSERT INTO visit_kinds BY NAME
    SELECT kind_id, (SELECT min(source) FROM reads) AS source, 'origin' AS layer, host, channel, status FROM test_visits;
    INSERT INTO visit_rows BY NAME
    SELECT
      row_number() OVER () AS row_id, (SELECT min(read_id) FROM reads) AS read_id, 0 AS line_offset, kind_id, path,
      date_trunc('hour', epoch_ms(time)) AS hour, time // 1000 % 3600 AS second, false AS duplicate, false AS shadowed
    FROM test_visits, range(count)`,
    { rows: JSON.stringify(rows) },
  );
  return store;
}
