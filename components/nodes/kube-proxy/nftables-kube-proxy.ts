import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../arguments/parse";
import { adminTarget, runAdminStep } from "../remote/step";
import { nftablesKubeProxyArgs, type NftablesKubeProxyArgs } from "./args";

/** Moves a kubeadm cluster's kube-proxy to nftables, whole or pool by pool. Removing it goes back. */
export class NftablesKubeProxy extends pulumi.ComponentResource {
  constructor(name: string, args: NftablesKubeProxyArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("NftablesKubeProxy", name, nftablesKubeProxyArgs, args);
    super("plimsoll:index:NftablesKubeProxy", name, settings, opts);

    const { controlPlane, ssh, ...values } = settings;
    const on = adminTarget(controlPlane, ssh);
    if (pulumi.runtime.isDryRun()) void pulumi.log.warn(whatChanges(values.nodePortAddresses !== undefined), this);

    // The Output itself would make a child depend on this component, and so on its siblings.
    const claimant = new Promise<string>((resolve) => this.urn.apply(resolve));
    // Pulumi never deletes a command that failed, so the way back belongs to one that has succeeded before any node moves.
    const claim = runAdminStep(
      `${name}-claim`,
      { on, script: "kube-proxy/claim.sh", values: { ...values, claimant }, runsOnDelete: true },
      { parent: this },
    );
    runAdminStep(
      `${name}-move`,
      { on, script: "kube-proxy/move.sh", values: { ...values, claimedAt: claim.stdout } },
      { parent: this, dependsOn: claim },
    );
    this.registerOutputs();
  }
}

function whatChanges(hasNodePortAddresses: boolean): string {
  const addresses = hasNodePortAddresses
    ? "only on nodePortAddresses"
    : "only on a node's primary addresses, unless nodePortAddresses lists others";
  return [
    "With kube-proxy in nftables mode:",
    `NodePorts answer ${addresses}. They do not answer on localhost, and a host's firewall must let them in.`,
    "Backends are chosen at random, and kube-proxy deletes all IPVS virtual servers, such as keepalived's, when it starts.",
    "The network plugin must support the mode. Calico's data plane must be set to match.",
  ].join("\n  - ");
}
