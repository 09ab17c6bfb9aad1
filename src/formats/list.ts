import { cloudflare } from "./cdn/cloudflare.js";
import { cloudfront } from "./cdn/cloudfront.js";
import type { Format } from "./format.js";
import { combined } from "./servers/combined.js";

/** Every format. A line belongs to the first that recognises it, so the more general ones come later. */
export const FORMATS: Format[] = [cloudflare, cloudfront, combined];
