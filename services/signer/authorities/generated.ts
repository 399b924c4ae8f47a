import { generateKeyPairSync } from "node:crypto";
import { AUTHORITY_LABEL, generatedSecretNameOf, stateNamespaceOf } from "../../../lib/contracts/trust-domain";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { clusterClock } from "../../../lib/client/clock";
import { hasStatus } from "../../../lib/client/json-endpoint";
import { log } from "../../shared/log";
import { HOUR } from "../../../lib/util/time";
import { namespacedPath, type DataObject } from "../../../lib/client/api-object";
import { FIELD_MANAGER } from "../api/objects";
import { selfSignedRoot } from "../x509/certificates";
import type { Authority } from "./authority";
import { issuerIn } from "./secret";

const ROOT_LIFETIME = 10 * 365 * 24 * HOUR;

/**
 * A root that the signer generates once. Its Secret has no owner and is not managed by Pulumi, so nothing deletes it.
 */
export function generatedAuthority(api: ClusterClient, domain: string, authority: string): Authority {
  const namespace = stateNamespaceOf(domain);
  const name = generatedSecretNameOf(domain, authority);
  const path = namespacedPath(namespace, `secrets/${name}`);

  async function generate(): Promise<void> {
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const now = new Date(clusterClock.checkedNow()).setMilliseconds(0);
    const validity = { notBefore: new Date(now - HOUR), notAfter: new Date(now + ROOT_LIFETIME) };
    const root = selfSignedRoot(domain, authority, privateKey, validity);
    try {
      await api.apply(
        path,
        {
          apiVersion: "v1",
          kind: "Secret",
          metadata: { name, namespace, labels: { [AUTHORITY_LABEL]: authority } },
          type: "kubernetes.io/tls",
          // If replicas race, the API server keeps the first key and refuses the others.
          immutable: true,
          data: { "tls.crt": base64(root.toString()), "tls.key": base64(privateKey.export(PKCS8).toString()) },
        },
        FIELD_MANAGER,
      );
      log("root-generated", { authority, fingerprint: root.fingerprint256, ...validity });
    } catch (error) {
      if (!hasStatus(error, 409, 422)) throw error;
    }
  }

  return {
    async load(isNew) {
      const secret = await api.find<DataObject>(path);
      if (secret) return issuerIn(secret);
      if (!isNew) {
        throw new Error(
          `The Secret ${namespace}/${name}, which held this authority's key, is gone. Restore it, or rotate to a new authority.`,
        );
      }
      await generate();
      return issuerIn(await api.get<DataObject>(path));
    },
  };
}

const PKCS8 = { type: "pkcs8", format: "pem" } as const;

function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}
