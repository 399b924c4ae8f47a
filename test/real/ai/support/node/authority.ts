import { generateKeyPairSync, X509Certificate } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { spiffeIdOf } from "../../../../../lib/contracts/identity";
import { dnsNamesOf } from "../../../../../services/signer/dns-names";
import { leafSigner, selfSignedRoot } from "../../../../../services/signer/x509/certificates";
import type { Json } from "../../../../support/admin";
import { CERTIFICATE_SECONDS, TRUST_DOMAIN } from "../lab";

const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
const lasting = (seconds: number) => ({
  notBefore: new Date(Date.now() - 60_000),
  notAfter: new Date(Date.now() + seconds * 1000),
});
const DAY = 86_400;

/**
 * The signer's own code, without the API server between: that allows no certificate shorter than an hour. It also
 * writes `outside.pem`, for the servers beyond the cluster, and `root.pem`.
 */
export function createAuthority(folder: string) {
  const { privateKey: rootKey } = newKeys();
  const root = selfSignedRoot(TRUST_DOMAIN, "lab", rootKey, lasting(DAY));
  const sign = leafSigner(root, rootKey);

  function issue(spiffeId: string, dnsNames: string[], seconds: number): string {
    const { privateKey, publicKey } = newKeys();
    const request = { der: Buffer.alloc(0), publicKey: publicKey.export({ type: "spki", format: "der" }) };
    const { der } = sign({ request, spiffeId, dnsNames, ...lasting(seconds) });
    return privateKey.export({ type: "pkcs8", format: "pem" }) + new X509Certificate(der).toString();
  }
  writeFileSync(join(folder, "root.pem"), root.toString());
  writeFileSync(join(folder, "outside.pem"), issue("spiffe://lab.test/outside", ["*.lab.test"], DAY));

  return {
    root: root.toString(),
    issueTo(pod: Json, services: Json[]): string {
      const { namespace } = pod.metadata;
      const id = spiffeIdOf({ trustDomain: TRUST_DOMAIN, namespace, serviceAccount: pod.spec.serviceAccountName });
      const own = services.filter(({ metadata }) => metadata.namespace === namespace);
      return issue(id, dnsNamesOf(pod, own, "cluster.local"), CERTIFICATE_SECONDS);
    },
  };
}
