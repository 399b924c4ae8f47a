import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../lib/contracts/identity";
import { stateNamespaceOf } from "../../lib/contracts/trust-domain";
import { parseArguments } from "../core/arguments/parse";
import { fault } from "../core/arguments/schema";
import { dnsLabel } from "../core/arguments/values";
import { withCommonMetadata } from "../core/common-metadata";
import { after } from "../core/outputs";
import { grantSignerAccess } from "./signer-access";
import { createSignerWorkload } from "./signer-workload";
import { trustDomainArgs, type TrustDomainArgs } from "./trust-domain-args";
import { createAdmissionPolicies } from "./admission-policies";
import { createRetainedObjects } from "./retained-objects";

const resourceName = dnsLabel.refine(
  (name) => name.length <= 56,
  fault("out-of-range", 'must be at most 56 characters long, to leave room for "-signer"'),
);

/** A signer that gives pods rotating SPIFFE certificates, with the trust bundles to verify them. */
export class TrustDomain extends pulumi.ComponentResource {
  /** The domain, for a workload's `trustDomain`. A resource that uses it is created once the signer and its bundles are in place. */
  readonly domain: pulumi.Output<string>;
  /** The signer name, for the `podCertificate` and `clusterTrustBundle` volumes of other pods. It has the same dependencies as `domain`. */
  readonly signerName: pulumi.Output<string>;
  /** The namespace that the signer runs in. It does not depend on the signer, so an authority's Secret can use it. */
  readonly namespace: pulumi.Output<string>;
  /** The name of the signer's ServiceAccount, for a Vault role. It does not depend on the signer. */
  readonly serviceAccountName: pulumi.Output<string>;
  /** The name of the signer's Deployment and its Service. */
  readonly name: pulumi.Output<string>;
  /** The name in cluster DNS of the Service for the signer's metrics, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** Labels that select the signer's pods, for a scrape configuration or a network rule. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The signer's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: TrustDomainArgs, opts?: pulumi.ComponentResourceOptions) {
    const trust = parseArguments("TrustDomain", name, trustDomainArgs, args, resourceName);
    super("plimsoll:index:TrustDomain", name, trust, withCommonMetadata(trust, opts));

    const account = { name: `${name}-signer`, namespace: trust.namespace ?? stateNamespaceOf(trust.domain) };
    const policyBindings = createAdmissionPolicies(name, trust.domain, account, { parent: this });
    const stateConfigMap = createRetainedObjects(name, trust, this, policyBindings);

    // Everything else depends on the state ConfigMap, so a rotation step that is refused there changes nothing.
    this.namespace = after([stateConfigMap], account.namespace);
    const accountAfterState = { ...account, namespace: this.namespace };
    const access = grantSignerAccess(accountAfterState, trust, { parent: this, dependsOn: stateConfigMap });
    const signer = createSignerWorkload(accountAfterState, trust, this, access);

    const onceReady = (value: string) => signer.name.apply(() => value);
    this.domain = onceReady(trust.domain);
    this.signerName = onceReady(signerNameOf(trust.domain));
    this.serviceAccountName = pulumi.output(account.name);
    this.name = signer.name;
    this.host = pulumi.interpolate`${signer.host}`;
    this.podLabels = signer.podLabels;
    this.deployment = signer.deployment;
    this.registerOutputs({
      name: this.name,
      host: this.host,
      podLabels: this.podLabels,
      domain: this.domain,
      signerName: this.signerName,
      namespace: this.namespace,
      serviceAccountName: this.serviceAccountName,
    });
  }
}
