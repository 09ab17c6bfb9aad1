# The recipe site's own settings. Paths are relative to this file.
db: ../.cache/demo/crawlwatch.duckdb
htmlReport: ../.cache/demo/report.html
ranges: ranges
hosts:
  recipes.example.com:
    siteCrawl: internal_all.csv
    redirectMap: redirects.csv
    robots: robots.txt
    segments:
      old recipes: /recipe/
      new recipes: /recipes/
      collections: [/collections/, /tag/]
    annotations:
      - { day: 2026-11-09, label: Recipes moved to new URLs }
