import type { Rule } from "../rule.js";
import { FAILURE_RULES } from "./failures.js";
import { LOSS_RULES } from "./losses.js";
import { URL_RULES } from "./urls.js";
import { VOLUME_RULES } from "./volume.js";

/** The declaration of each rule in the catalogue. */
export const DECLARED: Rule[] = [...FAILURE_RULES, ...LOSS_RULES, ...URL_RULES, ...VOLUME_RULES];
