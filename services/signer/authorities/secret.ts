import { createPrivateKey } from "node:crypto";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { messageOf } from "../../../lib/util/errors";
import { namespacedPath, type DataObject } from "../../../lib/client/api-object";
import { leafSigner } from "../x509/certificates";
import { chainOf } from "../x509/chain";
import { certificatesIn } from "../x509/pem";
import type { Authority, Issuer } from "./authority";

/** A CA in a Secret that the user provides, in cert-manager's layout. */
export function secretAuthority(api: ClusterClient, namespace: string, name: string): Authority {
  return {
    async load() {
      const secret = await api.find<DataObject>(namespacedPath(namespace, `secrets/${name}`));
      if (!secret)
        throw new Error(`There is no Secret ${namespace}/${name}. Create it with tls.crt, tls.key and ca.crt.`);
      return issuerIn(secret);
    },
  };
}

export function issuerIn({ metadata, data = {} }: DataObject): Issuer {
  const text = (key: string) => Buffer.from(data[key] ?? "", "base64").toString();
  try {
    const [certificate, ...others] = certificatesIn(text("tls.crt"));
    if (!certificate) throw new Error("tls.crt holds no PEM certificate.");
    const key = privateKeyIn(text("tls.key"));
    if (!certificate.checkPrivateKey(key))
      throw new Error("tls.key is not the key of the first certificate in tls.crt.");
    const chain = chainOf(certificate, [...certificatesIn(text("ca.crt")), ...others]);
    return { chain, sign: leafSigner(certificate, key) };
  } catch (error) {
    throw new Error(`Secret ${metadata.namespace ?? ""}/${metadata.name}: ${messageOf(error)}`, { cause: error });
  }
}

function privateKeyIn(pem: string) {
  try {
    return createPrivateKey(pem);
  } catch (error) {
    throw new Error("tls.key holds no unencrypted PEM private key.", { cause: error });
  }
}
