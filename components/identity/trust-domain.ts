import * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../kubernetes/identity";
import { homeNamespaceOf } from "../../kubernetes/trust-domain";
import { parseArguments } from "../arguments/parse";
import { dnsLabel } from "../arguments/values";
import { after } from "../outputs";
import { grantSignerAccess } from "./signer-access";
import { createSignerWorkload } from "./signer-workload";
import { trustDomainArgs, type TrustDomainArgs } from "./trust-domain-args";
import { createGuards } from "./trust-domain-guards";
import { createHome } from "./trust-domain-home";

const domainName = dnsLabel.refine(
  (name) => name.length <= 56,
  'must be at most 56 characters long, to leave room for "-signer"',
);

/** A signer that gives pods rotating SPIFFE certificates, with the trust bundles to verify them. */
export class TrustDomain extends pulumi.ComponentResource {
  /** The domain, for a workload's `trustDomain`. Whatever uses it is created once the signer and its bundles are in place. */
  readonly domain: pulumi.Output<string>;
  /** For the `podCertificate` and `clusterTrustBundle` volumes of other pods. Whatever uses it waits as for `domain`. */
  readonly signerName: pulumi.Output<string>;
  /** Where the signer runs. A Secret for an authority can use it, since it does not wait for the signer. */
  readonly namespace: pulumi.Output<string>;
  /** The signer's ServiceAccount, for a Vault role to admit. It does not wait for the signer either. */
  readonly serviceAccountName: pulumi.Output<string>;

  constructor(name: string, args: TrustDomainArgs, opts?: pulumi.ComponentResourceOptions) {
    const trust = parseArguments("TrustDomain", name, trustDomainArgs, args, domainName);
    super("plimsoll:index:TrustDomain", name, trust, opts);

    const account = { name: `${name}-signer`, namespace: trust.namespace ?? homeNamespaceOf(trust.domain) };
    const guards = createGuards(name, trust.domain, account, { parent: this });
    const ledger = createHome(name, trust, this, guards);

    // All else follows the ledger, so a rotation step that is refused there changes nothing.
    this.namespace = after([ledger], account.namespace);
    const placed = { ...account, namespace: this.namespace };
    const access = grantSignerAccess(placed, trust, { parent: this, dependsOn: ledger });
    const signer = createSignerWorkload(placed, trust, this, access);

    const onceReady = (value: string) => signer.name.apply(() => value);
    this.domain = onceReady(trust.domain);
    this.signerName = onceReady(signerNameOf(trust.domain));
    this.serviceAccountName = pulumi.output(account.name);
    this.registerOutputs({
      domain: this.domain,
      signerName: this.signerName,
      namespace: this.namespace,
      serviceAccountName: this.serviceAccountName,
    });
  }
}
