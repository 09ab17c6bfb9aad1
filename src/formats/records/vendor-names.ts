// Query engines rename columns. With its vendor's names back, a table is read by that vendor's format, traps and all.

/** The names in Athena's older table definition for CloudFront. */
const CLOUDFRONT = new Map(
  Object.entries({
    bytes: "sc_bytes",
    request_ip: "c_ip",
    method: "cs_method",
    uri: "cs_uri_stem",
    status: "sc_status",
    referrer: "cs_referer",
    user_agent: "cs_user_agent",
    query_string: "cs_uri_query",
    result_type: "x_edge_result_type",
    request_id: "x_edge_request_id",
    host_header: "x_host_header",
    request_protocol: "cs_protocol",
    xforwarded_for: "x_forwarded_for",
    response_result_type: "x_edge_response_result_type",
    http_version: "cs_protocol_version",
  }),
);

export function vendorNames(names: string[]): string[] {
  if (names.includes("request_ip") && (names.includes("result_type") || names.includes("host_header"))) {
    return names.map((name) => CLOUDFRONT.get(name) ?? name);
  }
  return names;
}
