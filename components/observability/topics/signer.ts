import { hasIncreased, p99, rate, type Topic } from "./topic";

const expiresIn = "min by (namespace, authority) (plimsoll_signer_issuer_expiry_timestamp_seconds) - time()";

export const signer: Topic = {
  id: "signer",
  title: "Pod certificates",
  alerts: {
    CertificatesWait: {
      expr: "max by (namespace) (plimsoll_signer_oldest_pending_seconds) > 120",
      for: "2m",
      severity: "critical",
      summary: "A pod has waited over two minutes for its certificate.",
      description: "Read the signer's log. No new pod with an identity starts meanwhile.",
    },
    CertificatesDenied: {
      expr: hasIncreased("namespace, reason", "plimsoll_signer_requests_denied_total"),
      for: "1m",
      severity: "warning",
      summary: "The signer denied a pod its certificate: {{ $labels.reason }}.",
      description: "The pod's events say what to change. It must then be made again.",
    },
    AuthorityDown: {
      expr: "min by (namespace, authority) (plimsoll_signer_authority_up) == 0",
      for: "5m",
      severity: "critical",
      summary: "The signer cannot use the authority {{ $labels.authority }}.",
      description: "Read its log, and mend the authority before the pods' certificates expire.",
    },
    AuthorityExpires: {
      expr: `${expiresIn} < 30 * 86400 and max by (namespace, authority) (plimsoll_signer_authority_signing) == 1`,
      for: "10m",
      severity: "warning",
      summary: "The authority {{ $labels.authority }} expires within 30 days.",
      description: "Add a new authority to the TrustDomain, and rotate to it.",
    },
  },
  panels: [
    {
      title: "Certificates issued",
      unit: "reqps",
      legend: "{{authority}}",
      query: rate("authority", "plimsoll_signer_certificates_issued_total"),
    },
    {
      title: "Requests that wait",
      unit: "short",
      legend: "{{reason}}",
      query: "max by (reason) (plimsoll_signer_requests_pending)",
    },
    {
      title: "Wait for a certificate, 99th percentile",
      unit: "s",
      legend: "wait",
      query: p99("", "plimsoll_signer_request_wait_seconds_bucket"),
    },
    { title: "Until each authority expires", unit: "s", legend: "{{authority}}", query: expiresIn },
  ],
};
