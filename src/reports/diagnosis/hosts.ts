// What each host's logs can show, and what to say when a check needs more.
import { countOf } from "../../wording.js";

/** A row of queries/diagnose/shared/hosts.sql. */
export interface HostProfile {
  host: string | null;
  requests: number;
  /** On which Google came. */
  days: number;
  has_user_agent: boolean;
  has_bytes: boolean;
  has_duration: boolean;
  has_location: boolean;
  has_ipv4: boolean;
  has_edge: boolean;
  can_tell_edge_from_origin: boolean;
  has_other_crawlers: boolean;
  has_sitemap: boolean;
  has_robots: boolean;
  has_map: boolean;
}

/** Why a check cannot be made, and where to look instead. */
export interface Unobservable {
  summary: string;
  action: string;
}

type Need = (profile: HostProfile) => Unobservable | undefined;

const INSPECT = '"crawlwatch inspect FILE" shows how to add it.';

export function need(flag: keyof HostProfile, summary: string, action: string): Need {
  return (profile) => (profile[flag] ? undefined : { summary, action });
}

export const needsUserAgent = need("has_user_agent", "The logs have no user agent (user_agent).", INSPECT);
export const needsBytes = need("has_bytes", "The logs have no response size (bytes).", INSPECT);
export const needsDuration = need("has_duration", "The logs have no response time (duration_ms).", INSPECT);
export const needsLocation = need("has_location", "The logs have no redirect target (location).", INSPECT);

export function needsDays(least: number): Need {
  return ({ days }) =>
    days >= least
      ? undefined
      : {
          summary: `It compares days, and needs ${least} where the logs hold ${countOf(days, "day")} of crawling.`,
          action: "Load older logs, or widen --from and --to.",
        };
}
