const LITTER =
  /^(\..+|__MACOSX|Thumbs\.db|desktop\.ini|_SUCCESS|lost\+found|~\$.*|crawlwatch\.(ya?ml|parquet)|_crawlwatch-.*|.*\.duckdb(\.\w+)?)$/i;

/** Whether a file or folder of this name is hidden, the operating system's or our own, and so holds no log. */
export function isLitter(name: string): boolean {
  return name !== ".." && LITTER.test(name);
}
