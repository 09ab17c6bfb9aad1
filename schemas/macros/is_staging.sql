-- A host that by its name is not the public site.
CREATE OR REPLACE MACRO is_staging(host) AS
regexp_matches(host, '(^|[.-])(staging|stage|stg|dev|preview|preprod|uat)\d*[.-].*\.|^localhost$|\.(local|internal)$|^[\d.]+$');
