import * as pulumi from "@pulumi/pulumi";
import { mirrored } from "../../../lib/contracts/images/mirror";
import { parseArguments } from "../../core/arguments/parse";
import { after } from "../../core/outputs";
import { adminTarget, runAdminStep } from "../steps/step";
import { nftablesKubeProxyArgs, type NftablesKubeProxyArgs } from "./args";

/** Moves a kubeadm cluster's kube-proxy to nftables, whole or pool by pool. Deleting the component restores the earlier mode. */
export class NftablesKubeProxy extends pulumi.ComponentResource {
  /** The component's name. A resource that uses it waits until the nodes have moved. */
  readonly name: pulumi.Output<string>;

  constructor(name: string, args: NftablesKubeProxyArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("NftablesKubeProxy", name, nftablesKubeProxyArgs, args);
    super("plimsoll:index:NftablesKubeProxy", name, settings, opts);

    const { controlPlane, ssh, cluster, commonLabels, commonAnnotations, checkImage, ...given } = settings;
    const values = {
      ...given,
      checkImage: checkImage && pulumi.output(checkImage).apply((image) => mirrored(image, cluster.imageMirror)),
    };
    const on = adminTarget(controlPlane, ssh);
    if (pulumi.runtime.isDryRun()) void pulumi.log.warn(behaviourChanges(values.nodePortAddresses !== undefined), this);

    // The Output itself would make a child depend on this component, and so on its siblings.
    const claimant = new Promise<string>((resolve) => this.urn.apply(resolve));
    // Pulumi never deletes a command that failed, so the rollback is the `delete` of this one, which runs before any node moves.
    const claim = runAdminStep(
      `${name}-claim`,
      { on, script: "kube-proxy/claim.sh", values: { ...values, claimant }, runsOnDelete: true },
      { parent: this },
    );
    const moveValues = { ...values, claimedAt: claim.stdout };
    const move = runAdminStep(
      `${name}-move`,
      { on, script: "kube-proxy/move.sh", values: moveValues },
      { parent: this, dependsOn: claim },
    );
    if (commonLabels ?? commonAnnotations) {
      // It has the move's values so that it runs after each move, which may have created a new DaemonSet.
      const metadata = {
        ...moveValues,
        "labels.json": pulumi.jsonStringify(commonLabels ?? {}),
        "annotations.json": pulumi.jsonStringify(commonAnnotations ?? {}),
      };
      runAdminStep(
        `${name}-metadata`,
        { on, script: "kube-proxy/metadata.sh", values: metadata, runsOnDelete: true },
        { parent: this, dependsOn: move },
      );
    }

    this.name = after([move], name);
    this.registerOutputs({ name: this.name });
  }
}

function behaviourChanges(hasNodePortAddresses: boolean): string {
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
