import { akamai } from "./cdn/akamai.js";
import { alb, classicElb } from "./cdn/aws-balancers.js";
import { applicationGateway, frontDoor } from "./cdn/azure.js";
import { bunny } from "./cdn/bunny.js";
import { cloudflare } from "./cdn/cloudflare.js";
import { cloudfront } from "./cdn/cloudfront.js";
import { fastly } from "./cdn/fastly.js";
import { cloudLogging, googleCloud } from "./cdn/google-cloud.js";
import { netlify } from "./cdn/netlify.js";
import { s3 } from "./cdn/s3.js";
import { vercel } from "./cdn/vercel.js";
import { COLUMN_FORMATS } from "./columns/format.js";
import type { Format } from "./format.js";
import { caddy } from "./servers/caddy.js";
import { combined } from "./servers/combined.js";
import { envoy } from "./servers/envoy.js";
import { errorLog } from "./servers/error-log.js";
import { haproxy } from "./servers/haproxy.js";
import { heroku } from "./servers/heroku.js";
import { ingressNginx } from "./servers/ingress-nginx.js";
import { kinsta, nginxProxyManager, wpEngine } from "./servers/templates.js";
import { traefik } from "./servers/traefik.js";
import { iis, w3c } from "./servers/w3c.js";

/** Every format. A line belongs to the first that recognises it, so the more general ones come later. */
export const FORMATS: Format[] = [
  cloudflare,
  cloudfront,
  fastly,
  akamai,
  alb,
  classicElb,
  googleCloud,
  frontDoor,
  applicationGateway,
  vercel,
  netlify,
  bunny,
  s3,
  iis,
  w3c,
  caddy,
  traefik,
  haproxy,
  envoy,
  heroku,
  kinsta,
  wpEngine,
  nginxProxyManager,
  ingressNginx,
  combined,
  errorLog,
  ...COLUMN_FORMATS,
  cloudLogging,
];
