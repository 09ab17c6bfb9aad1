// The rules by name, with the thresholds that the configuration may change. docs/alerts.md explains each.

export const DEFAULT_FAILURE_LIMITS = {
  requests: 5,
  urls: 3,
  rise: 0.05,
  dailyShare: 0.05,
  sectionShare: 0.005,
  criticalHours: 24,
};

const CATALOGUE = {
  "server-errors": { meaning: "5xx answers spike, or stay high", thresholds: DEFAULT_FAILURE_LIMITS },
  "rate-limited": { meaning: "429 answers spike, or stay high", thresholds: DEFAULT_FAILURE_LIMITS },
  timeouts: { meaning: "requests without a complete answer spike, or stay high", thresholds: DEFAULT_FAILURE_LIMITS },
  blocked: {
    meaning: "URLs that used to answer get 401, 403, 407 or a firewall's challenge",
    thresholds: { requests: 5, urls: 3, rise: 0.05, firstLogShare: 0.3, sectionShare: 0.005 },
  },
  "pages-gone": {
    meaning: "URLs that used to answer turn 404 or 410, well above the usual churn",
    thresholds: { urls: 10, rise: 0.02, sectionShare: 0.005 },
  },
  "robots-unavailable": { meaning: "robots.txt keeps failing", thresholds: { failures: 3, minutesApart: 60 } },
  "persistent-failures": {
    meaning: "the same URLs keep failing over several days",
    thresholds: { urls: 3, failures: 3, days: 2 },
  },
  "key-url-failing": {
    meaning: "the home page, a sitemap or a key URL stops answering well",
    thresholds: { failures: 3 },
  },
  "pages-redirected": {
    meaning: "many URLs that used to answer start to redirect",
    thresholds: { urls: 10, rise: 0.05 },
  },
  "robots-changed": {
    meaning: "robots.txt clearly changes size, appears or disappears",
    thresholds: { change: 0.2, bytes: 20 },
  },
  "error-page-200": {
    meaning: "many URLs that differed in size now answer 200 with one size",
    thresholds: { urls: 10, change: 0.2, rise: 0.01 },
  },
  "slow-responses": {
    meaning: "response time stays far above the usual",
    thresholds: { factor: 3, share: 0.5, requests: 10, milliseconds: 250 },
  },
  "crawl-drop": {
    meaning: "Google comes far less while the logs keep coming",
    thresholds: { share: 0.35, days: 2, dailyRequests: 20, vanishedHours: 4 },
  },
  "logs-missing": { meaning: "a source has a gap or has stopped", thresholds: { gapHours: 6, stoppedHours: 26 } },
  "logs-unusable": { meaning: "lines arrive but cannot be judged", thresholds: { lines: 10, aheadHours: 1 } },
};

export type RuleName = keyof typeof CATALOGUE;
export type Thresholds<Name extends RuleName> = (typeof CATALOGUE)[Name]["thresholds"];

export const RULES = Object.entries(CATALOGUE).map(([name, rule]) => ({ name: name as RuleName, ...rule }));

export function thresholdsOf<Name extends RuleName>(
  rule: Name,
  settings: { thresholds: Record<string, Record<string, number>> },
): Thresholds<Name> {
  return { ...CATALOGUE[rule].thresholds, ...settings.thresholds[rule] };
}
