/** As large as the one that kubeadm makes. */
export const CLUSTER_CA = `-----BEGIN CERTIFICATE-----
MIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL
BQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy
MjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB
AQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f
LDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX
9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf
jU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4
G5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp
J6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud
DgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G
OnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0
ZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p
N3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx
m5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK
pOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi
po6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD
68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ
F5N6sVqx
-----END CERTIFICATE-----
`;

export const JOIN_TOKEN = "abc123.0123456789abcdef";

/** What preflight prints. */
export const findings = (node: string, { joined = true, userNamespaces = true } = {}) =>
  `run 1\nnode ${node}\nmachine id-of-${node}\njoined ${joined}\nuser-namespaces ${userNamespaces}\naddress 192.0.2.1`;

/** What the command of this name prints in a cluster where all is well. A host is a node unless its name has "new". */
export function printedBy(name: string): string {
  const [, host = "", ...rest] = name.split(":");
  const joined = !host.includes("new");
  if (name.endsWith("-cluster")) return `api-server https://10.20.0.1:6443\nca ${btoa(CLUSTER_CA)}`;
  const answers: Record<string, string> = {
    preflight: findings(host, { joined }),
    invite: joined ? "" : JOIN_TOKEN,
    admit: `${JSON.stringify({ kubeletconfig: { authentication: {}, authorization: {} } })}\nmetricsBindAddress: 127.0.0.1:10249`,
    report: "kernel 6.12.0\ncgroup-version 2\nkubelet-version 1.37.2",
  };
  return answers[rest.join(":")] ?? "";
}
