-- An aggregate: the highest `rank` that is_shown() can let through, or NULL for all. It spares sorting very many rows.
CREATE OR REPLACE MACRO last_shown(rank) AS
CASE WHEN getvariable('evidence_rows') <= 10000 THEN min(rank, least(getvariable('evidence_rows')::BIGINT, 10000))[-1] END;
