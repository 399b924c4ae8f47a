import { TrustDomain } from "plimsoll";
import { prometheus } from "./site";

/** With no `authorities`, the CA is generated inside the cluster. A company's own PKI or Vault can take its place. */
export function createIdentity() {
  const trust = new TrustDomain("identity", {
    domain: "prod.example.com",
    allowedNamespaces: ["ai", "payments", "risk"],
    allowFrom: [prometheus],
  });

  return { trust };
}
