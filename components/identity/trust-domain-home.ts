import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../kubernetes/labels";
import { homeNamespaceOf, PlanKey } from "../../kubernetes/trust-domain";
import { formatMinor } from "../../kubernetes/version";
import { keptUnder, takesOverAs } from "../kept";
import { podSecurityLabels } from "../tenancy/pod-security-labels";
import { Criticality, DataClassification } from "../tenancy/regulated-namespace-args";
import { generatedAmong } from "./authority-args";
import type { Trust } from "./trust-domain-args";

/** The domain's namespace and its ledger outlive the stack, because the keys and the certificates do. */
const TAKES_OVER = takesOverAs("plimsoll-trust-domain");

/** Returns the ledger, after which the namespace is in place and the plan has been admitted. */
export function createHome(
  name: string,
  trust: Trust,
  parent: pulumi.ComponentResource,
  guards: pulumi.Resource[],
): pulumi.Resource {
  const namespaceName = homeNamespaceOf(trust.domain);
  const kept = keptUnder(parent);

  const labels = {
    [Label.owner]: trust.owner,
    [Label.businessService]: "workload-identity",
    [Label.criticality]: Criticality.Critical,
    [Label.dataClassification]: DataClassification.Restricted,
    ...podSecurityLabels(formatMinor(trust.cluster.minor)),
  };
  const namespace = new k8s.core.v1.NamespacePatch(
    name,
    { metadata: { name: namespaceName, labels, annotations: TAKES_OVER } },
    kept,
  );
  const closed = new k8s.networking.v1.NetworkPolicyPatch(
    name,
    {
      metadata: { name: "default-deny", namespace: namespaceName, annotations: TAKES_OVER },
      spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] },
    },
    { ...kept, dependsOn: namespace },
  );

  const authorities = Object.keys(trust.authorities).sort();
  const generated = generatedAmong(trust.authorities);
  const plan = {
    [PlanKey.authorities]: authorities.join(),
    // It may be left out only when there is just one.
    [PlanKey.signWith]: trust.signWith ?? authorities.join(),
    [PlanKey.propagationSeconds]: pulumi.interpolate`${trust.propagationSeconds}`,
    ...(generated.length > 0 && { [PlanKey.generated]: generated.join() }),
    ...(trust.distrust.length > 0 && { [PlanKey.distrust]: trust.distrust.join() }),
  };
  return new k8s.core.v1.ConfigMapPatch(
    name,
    { metadata: { name: trust.domain, namespace: namespaceName, annotations: { ...plan, ...TAKES_OVER } } },
    { ...kept, dependsOn: [namespace, closed, ...guards] },
  );
}
