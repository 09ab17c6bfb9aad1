import { packageFile } from "../../src/package-files.js";
import { testCasesInProcess } from "../support/cases.js";

testCasesInProcess(packageFile("test/fixtures/cases"));
