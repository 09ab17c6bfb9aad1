// Fills in the parts of the manual that the code declares.
import { writeFileSync } from "node:fs";
import { packageFile } from "../src/package-files.js";
import { generatedPages } from "./docs/pages.js";

for (const [name, text] of await generatedPages()) writeFileSync(packageFile(`docs/${name}`), text);
