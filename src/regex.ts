/** A pattern that matches just this text, in JavaScript and in DuckDB. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
