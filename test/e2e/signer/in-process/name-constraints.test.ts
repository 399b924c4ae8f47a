import { issuerIn } from "../../../../services/signer/authorities/secret";
import { validityOf } from "../../../../services/signer/x509/lifetime";
import { parseKeyRequest } from "../../../../services/signer/x509/certificates";
import { checkNameConstraints } from "../../../../services/signer/x509/name-constraints";
import { toPem } from "../../../../services/signer/x509/pem";
import { CA, certify, keyRequest, opensslVerdict, secretDataOf } from "../support/pki";

const root = certify("/CN=Root");
const order = {
  request: parseKeyRequest(keyRequest()),
  spiffeId: "spiffe://prod.example.com/ns/risk/sa/api",
  dnsNames: ["api.risk.svc", "api.risk.svc.cluster.local"],
};

it.each([
  ["permitted;URI:prod.example.com", undefined],
  ["permitted;URI:.example.com", undefined],
  ["permitted;URI:example.com", order.spiffeId],
  ["permitted;URI:.prod.example.com", order.spiffeId],
  ["excluded;URI:PROD.example.com", order.spiffeId],
  ["permitted;DNS:svc,permitted;DNS:.cluster.local", undefined],
  ["permitted;DNS:cluster.local", "api.risk.svc"],
  ["permitted;DNS:isk.svc,permitted;DNS:local", "api.risk.svc"],
  ["excluded;DNS:risk.svc", "api.risk.svc"],
  ["permitted;email:example.com", undefined],
])("agrees with openssl that %s forbids %s", (constraints, forbidden) => {
  const issuer = certify("/CN=Pods", { issuer: root, extensions: [...CA, `nameConstraints=critical,${constraints}`] });
  const { chain, sign } = issuerIn({ metadata: {}, data: secretDataOf(issuer, root) });
  const { der } = sign({ ...order, ...validityOf(Date.now(), 3600, chain) });
  const verdict = opensslVerdict(toPem("CERTIFICATE", der) + chain.intermediates, root.certificate);
  const check = () => checkNameConstraints(chain.nameConstraints, order);

  expect(verdict).toMatch(forbidden ? /subtree violation/ : /^OK$/);
  if (forbidden) expect(check).toThrow(`forbid ${forbidden}. `);
  else expect(check).not.toThrow();
});
