import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../lib/contracts/labels";
import { stateNamespaceOf, RotationSpecKey } from "../../lib/contracts/trust-domain";
import { formatMinor } from "../../lib/kubernetes/version";
import { retainOptions, forceFieldManager } from "../core/retention";
import { podSecurityLabels } from "../tenancy/pod-security-labels";
import { Criticality, DataClassification } from "../tenancy/regulated-namespace-args";
import { generatedAuthorityNames } from "./authority-args";
import type { TrustDomainSettings } from "./trust-domain-args";

const FIELD_MANAGER = forceFieldManager("plimsoll-trust-domain");

/**
 * Creates the domain's own namespace, its default-deny policy and the state ConfigMap. They outlive the stack, because
 * the keys and the certificates do. Returns the state ConfigMap, which is applied only if the rotation policy admits it.
 */
export function createRetainedObjects(
  name: string,
  trust: TrustDomainSettings,
  parent: pulumi.ComponentResource,
  policyBindings: pulumi.Resource[],
): pulumi.Resource {
  const namespaceName = stateNamespaceOf(trust.domain);
  const retained = retainOptions(parent);

  const labels = {
    [Label.owner]: trust.owner,
    [Label.businessService]: "workload-identity",
    [Label.criticality]: Criticality.Critical,
    [Label.dataClassification]: DataClassification.Restricted,
    ...podSecurityLabels(formatMinor(trust.cluster.minor)),
  };
  const namespace = new k8s.core.v1.NamespacePatch(
    name,
    { metadata: { name: namespaceName, labels, annotations: FIELD_MANAGER } },
    retained,
  );
  const defaultDeny = new k8s.networking.v1.NetworkPolicyPatch(
    name,
    {
      metadata: { name: "default-deny", namespace: namespaceName, annotations: FIELD_MANAGER },
      spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] },
    },
    { ...retained, dependsOn: namespace },
  );

  const authorities = Object.keys(trust.authorities).sort();
  const generated = generatedAuthorityNames(trust.authorities);
  const plan = {
    [RotationSpecKey.authorities]: authorities.join(),
    // `signWith` is optional only when there is one authority.
    [RotationSpecKey.signWith]: trust.signWith ?? authorities.join(),
    [RotationSpecKey.propagationSeconds]: pulumi.interpolate`${trust.propagationSeconds}`,
    ...(generated.length > 0 && { [RotationSpecKey.generated]: generated.join() }),
    ...(trust.distrust.length > 0 && { [RotationSpecKey.distrust]: trust.distrust.join() }),
  };
  return new k8s.core.v1.ConfigMapPatch(
    name,
    { metadata: { name: trust.domain, namespace: namespaceName, annotations: { ...plan, ...FIELD_MANAGER } } },
    { ...retained, dependsOn: [namespace, defaultDeny, ...policyBindings] },
  );
}
