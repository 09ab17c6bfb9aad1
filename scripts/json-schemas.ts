// Writes the JSON Schemas in schemas/ from their zod definitions.
import { writeFileSync } from "node:fs";
import { packageFile } from "../src/package-files.js";
import { jsonSchemaFiles } from "./json-schemas/files.js";

for (const [name, text] of jsonSchemaFiles()) writeFileSync(packageFile(`schemas/${name}`), text);
