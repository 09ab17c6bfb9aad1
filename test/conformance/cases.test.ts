import { testCasesByCommand } from "../support/cases.js";
import { SHARED } from "../support/shared.js";

testCasesByCommand(`${SHARED}/cases`);
