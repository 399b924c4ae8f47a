import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../lib/contracts/labels";
import { formatMinor } from "../../lib/kubernetes/version";
import { parseArguments } from "../core/arguments/parse";
import { withCommonMetadata } from "../core/common-metadata";
import { mergeMaps } from "../core/maps";
import { dnsRules } from "../pod/network-rules";
import { createRole, groupSubjects } from "../core/rbac";
import { rendersToFiles } from "../core/render-mode";
import { protectClaims, CLAIM_PROTECTION_LABELS } from "./claim-guard";
import { podSecurityLabels } from "./pod-security-labels";
import { hardLimits } from "./quota";
import { regulatedNamespaceArgs, type RegulatedNamespaceArgs } from "./regulated-namespace-args";
import { NamespacePolicy, teamRoles } from "./team-access";

/** A namespace with restricted Pod Security, a closed network, a quota, an accountable owner and team access. */
export class RegulatedNamespace extends pulumi.ComponentResource {
  /** The namespace's name. A resource that uses this output is created after the namespace's policies, and deleted before them. */
  readonly name: pulumi.Output<string>;
  /** The Namespace. It does not depend on the policies, so give workloads the output `name` instead. */
  readonly namespaceResource: k8s.core.v1.Namespace;

  constructor(name: string, args: RegulatedNamespaceArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("RegulatedNamespace", name, regulatedNamespaceArgs, { name, ...args });
    super("plimsoll:index:RegulatedNamespace", name, settings, withCommonMetadata(settings, opts));

    const namespaceName = settings.name ?? name;
    const retained = settings.retain && !rendersToFiles(this) ? { retainOnDelete: true } : undefined;
    const namespace = new k8s.core.v1.Namespace(
      name,
      {
        metadata: {
          name: namespaceName,
          labels: mergeMaps(settings.labels, {
            [Label.owner]: settings.owner,
            [Label.businessService]: settings.businessService,
            [Label.criticality]: settings.criticality,
            [Label.dataClassification]: settings.dataClassification,
            ...CLAIM_PROTECTION_LABELS,
            ...podSecurityLabels(settings.podSecurityVersion ?? formatMinor(settings.cluster.minor)),
          }),
          annotations: mergeMaps(settings.annotations),
        },
      },
      { parent: this, ...retained },
    );

    const metadataFor = (objectName: string) => ({ name: objectName, namespace: namespaceName });
    const inNamespace = { parent: this, dependsOn: namespace };
    // Kubernetes deletes these with the namespace, after its pods. Pulumi would delete them while other stacks' pods run.
    const policyOptions = {
      ...inNamespace,
      ...(retained ?? { deletedWith: rendersToFiles(this) ? undefined : namespace }),
    };

    const policies = [
      new k8s.networking.v1.NetworkPolicy(
        `${name}-default-deny`,
        {
          metadata: metadataFor(NamespacePolicy.defaultDeny),
          spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] },
        },
        policyOptions,
      ),
      new k8s.networking.v1.NetworkPolicy(
        `${name}-allow-dns`,
        {
          metadata: metadataFor(NamespacePolicy.allowDns),
          spec: { podSelector: {}, policyTypes: ["Egress"], egress: dnsRules(settings.cluster) },
        },
        policyOptions,
      ),
      new k8s.core.v1.ResourceQuota(
        name,
        { metadata: metadataFor("quota"), spec: { hard: hardLimits(settings.quota) } },
        policyOptions,
      ),
      // A ResourceQuota refuses containers that state no resources, so the LimitRange supplies defaults.
      new k8s.core.v1.LimitRange(
        name,
        {
          metadata: metadataFor("container-defaults"),
          spec: {
            limits: [
              {
                type: "Container",
                defaultRequest: settings.containerDefaults.requests,
                default: settings.containerDefaults.limits,
              },
            ],
          },
        },
        policyOptions,
      ),
    ];

    const bindings = teamRoles(settings.access).map(({ name: role, groups, rules }) =>
      createRole(
        `${name}-${role}`,
        { ...metadataFor(`plimsoll:${role}`), rules, subjects: groupSubjects(groups), bindAfter: policies },
        inNamespace,
      ),
    );

    const protectedNamespace = {
      namespace,
      namespaceName,
      contents: [...policies, ...bindings],
      cluster: settings.cluster,
      install: settings.installClaimGuard,
    };
    this.name = protectClaims(name, protectedNamespace, { parent: this, ...retained });
    this.namespaceResource = namespace;
    this.registerOutputs({ name: this.name });
  }
}
