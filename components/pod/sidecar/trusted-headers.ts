import { CALLER_HEADER } from "../../../lib/contracts/identity";

/** The headers that only the sidecar may set. An empty value removes the header. */
const TRUSTED_HEADERS = {
  [CALLER_HEADER]: "$caller",
  "X-Forwarded-For": "$proxy_protocol_addr",
  "X-Forwarded-Proto": "$scheme",
  "X-Forwarded-Client-Cert": "",
  "X-Forwarded-Host": "",
  "X-Real-IP": "",
  Forwarded: "",
  // With these, some frameworks serve another method or path than the one that was allowed.
  "X-HTTP-Method": "",
  "X-HTTP-Method-Override": "",
  "X-Method-Override": "",
  "X-Original-URL": "",
  "X-Rewrite-URL": "",
};

/** Directives that replace whatever a caller sent under those names, for HTTP and for gRPC. */
export function renderTrustedHeaders(): string {
  const headers = Object.entries(TRUSTED_HEADERS).flatMap(([name, value]) =>
    spellingsOf(name).map((spelling) => `${spelling} "${spelling === name ? value : ""}"`),
  );
  return ["proxy", "grpc"].flatMap((module) => headers.map((header) => `${module}_set_header ${header};\n`)).join("");
}

/** CGI, WSGI and similar interfaces read "_" in a header's name as "-". */
function spellingsOf(name: string): string[] {
  const [first = "", ...rest] = name.split("-");
  return rest.reduce((starts, word) => starts.flatMap((start) => [`${start}-${word}`, `${start}_${word}`]), [first]);
}
