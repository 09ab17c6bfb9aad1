import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { detectLayout } from "../../src/formats/detect.js";
import { scanBothWays } from "../support/scan.js";
import { SHARED } from "../support/shared.js";

const REAL_LOGS = readdirSync(`${SHARED}/public/real-logs`).filter((file) => file.endsWith(".gz"));
const SAMPLES = [
  "cdn/alb/splunk-alb.log",
  "cdn/bunny/matomo-bunny.log",
  "cdn/cloudflare/otel-all-fields.log",
  "cdn/cloudfront/mapbox-no-header.log",
  "cdn/s3/webreadr-s3.log",
  "origin/envoy/integrations-istio-access-logs.log",
  "origin/haproxy/lnav-haproxy.log",
  "origin/iis/lnav-w3c_big.log",
  "origin/ingress-nginx/beats-test-first-8-lines.log",
  "origin/traefik/matomo-traefik_json.log",
];

test.each([...REAL_LOGS.map((file) => `real-logs/${file}`), ...SAMPLES])(
  "most lines of %s are read by a model, as the parser would read them",
  (file) => {
    const bytes = readFileSync(`${SHARED}/public/${file}`);
    const own = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("latin1").trimEnd().split(/\r?\n/);
    // A short log is only parsed, so it is repeated.
    const lines = Array.from({ length: Math.max(3000, own.length) }, (_, index) => own[index % own.length]);
    const options = { visits: true };
    const settings = JSON.stringify({ options, layout: detectLayout(lines.slice(0, 200), options) });
    const header = own.find((line) => line.startsWith("#Fields:"));
    const { quick, plain, spared, asked } = scanBothWays(lines, settings, header);
    expect(spared / asked).toBeGreaterThan(0.5);
    expect(quick).toEqual(plain);
  },
);
