import { fileURLToPath } from "node:url";

/** The path of a file shipped in the package. This module sits one folder below the root in both src/ and dist/. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}
