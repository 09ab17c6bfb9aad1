import {
  DuckDBDateValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  DuckDBTypeId,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import { DAY, isoTime } from "../time.js";

/** A query result's cell in its JSON form: numbers are numbers, times ISO 8601 in UTC, and days YYYY-MM-DD. */
export type Value = Json;

export const toValue: DuckDBValueConverter<Value> = (value, type, converter) => {
  // Past 2^53 a number would lose digits, so those few stay text.
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if ((value instanceof DuckDBTimestampValue || value instanceof DuckDBTimestampTZValue) && value.isFinite) {
    return isoTime(Math.floor(Number(value.micros / 1000n)));
  }
  if (value instanceof DuckDBDateValue && value.isFinite) return isoTime(value.days * DAY).slice(0, 10);
  if (value !== null && type.typeId === DuckDBTypeId.DECIMAL) return Number(String(value));
  if (value !== null && type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  return JsonDuckDBValueConverter(value, type, converter);
};
