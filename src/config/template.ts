/** What `init` writes. Lines behind a single `#` are settings, which a test uncomments and validates. */
export const CONFIG_TEMPLATE = `## crawlwatch's settings. Remove "# " from the lines that you want. Paths are relative to this file.
## Secrets do not go here. They come from the environment:
##   CRAWLWATCH_SMTP_URL       smtps://user:password@mail.example.com:465
##   CRAWLWATCH_WEBHOOK_URL    a Slack, Teams, Discord or Google Chat webhook that gets the alerts too
##   CRAWLWATCH_HEARTBEAT_URL  called after each good run, so that a monitor notices when runs stop

db: crawlwatch.duckdb

## The zone of days in reports, of the schedule and of maintenance windows.
timezone: UTC

## When "crawlwatch schedule" runs: this is 03:15 each night, and "*/5 * * * *" is every five minutes.
schedule: "15 3 * * *"

## The logs: files, folders, globs, or s3://, gs:// and az:// URLs. Try one with "crawlwatch inspect FILE".
# sources:
#   - name: cdn
#     input: s3://acme-logs/cloudfront/    # the cloud's usual credentials apply
#     since: 2026-01-01                    # keeps a first run from reading years of logs
#     delayMinutes: 60                     # how late these logs usually arrive
#   - name: web
#     input: /var/log/nginx/access.log*
#     host: www.example.com                # for lines that name no host
#     trustProxy: [198.51.100.0/24]        # or cloudflare; also logFormat, logTimezone, layer

## Who is told. Try it with "crawlwatch alerts --test".
# email:
#   from: crawlwatch@example.com
#   to: [seo@example.com]                  # everything, failed runs included
#   critical: [oncall@example.com]         # critical episodes only

# keepDays: 400                            # drops older requests; without it all are kept
# weeklySummary: monday
# htmlReport: reports/crawl.html           # written by each run
# metricsFile: metrics/crawlwatch.prom     # likewise, for Prometheus

## Settings for one host. The same keys at the top level apply to every host.
# hosts:
#   www.example.com:
#     keyUrls: [/pricing]                  # must keep answering, like the home page
#     ignorePaths: [/admin/, "/*?preview="]
#     thresholds:
#       pages-gone: { urls: 50 }
#     maintenance:
#       - { from: 2026-11-02 22:00, for: 2h }
#     recipients:
#       warning: [webmaster@example.com]   # warnings and worse, besides those under email
#     sitemap: https://www.example.com/sitemap.xml
#     annotations:
#       - { day: 2026-11-02, label: New checkout }   # marked on the charts

## Groups of URLs for reports. Patterns are written as in robots.txt, and the first that matches wins.
# segments:
#   facet: "/*?*filter="
#   product: /products/
`;
