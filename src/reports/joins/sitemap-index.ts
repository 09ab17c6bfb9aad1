// Where the sitemaps that an index names are read from.
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { isUrl } from "../../crawlers/range-files.js";
import { Failure } from "../../errors.js";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // An index can name what no file system allows.
    return false;
  }
}

/** A local index names its children by URL. Their copies may lie beside it or in the same folders, gzipped or not. */
function localCopies(index: string, child: URL): string[] {
  const parts = (child.pathname + child.search)
    .split("/")
    .filter(Boolean)
    .map((part) => basename(decodeEscapes(part)));
  return (
    parts
      .map((_, start) => join(dirname(index), ...parts.slice(start)))
      .flatMap((path) => [path, path.endsWith(".gz") ? path.slice(0, -3) : `${path}.gz`])
      // A child such as /de/sitemap.xml has the index's own name, and is not the index.
      .filter((path) => path !== index || parts.length === 1)
  );
}

function isOnSite(child: URL, index: URL): boolean {
  return `.${child.hostname}`.endsWith(`.${index.hostname.replace(/^www\./, "")}`);
}

/** The path or URL of an index's child. `read` holds the names of those read so far, an archive's members among them. */
export function locateChild(index: string, loc: string, read: Set<string>): string {
  const base = isUrl(index) ? index : "file:///";
  if (loc === "" || !URL.canParse(loc, base)) throw new Failure("it is not a URL");
  const child = new URL(loc, base);
  if (!isUrl(index)) {
    const copy = localCopies(index, child).find((path) => read.has(path) || isFile(path));
    if (copy === undefined && !isUrl(child.href)) throw new Failure(`it does not lie beside ${index}`);
    return copy ?? child.href;
  }
  const parent = new URL(index);
  // Google would not follow it either, unless the owner has proved to own both.
  if (!isUrl(child.href) || !isOnSite(child, parent)) {
    throw new Failure("it is on another site than its index; name it with --sitemap");
  }
  if (child.origin === parent.origin) Object.assign(child, { username: parent.username, password: parent.password });
  return child.href;
}
