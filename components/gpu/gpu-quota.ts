import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { PRIORITY_OF, quotaKeyOf } from "../../lib/contracts/gpu/grants";
import { Label } from "../../lib/contracts/labels";
import { parseArguments } from "../core/arguments/parse";
import { sortedEntries } from "../../lib/util/collections";
import { withCommonMetadata } from "../core/common-metadata";
import { onceCreated } from "../core/outputs";
import { createGpuPolicy } from "./admission-policy";
import { priorityClassPrefixOf } from "./admission-validations";
import { gpuQuotaArgs, type GpuGrantArgs, type GpuQuotaArgs } from "./gpu-quota-args";

/** Grants a namespace a number of GPUs of each class, with a priority and a cost centre, and refuses every other way to get a GPU. */
export class GpuQuota extends pulumi.ComponentResource {
  /** The namespace's name. A resource that uses it is created after the grants. */
  readonly namespace: pulumi.Output<string>;
  /** Maps each granted class's name to itself, for a workload's `gpus.class`. It lets one update deploy a grant and its first use. */
  readonly classes: pulumi.Output<Record<string, string>>;
  /** The PriorityClass of the tier, for a workload's `priorityClassName`. */
  readonly priorityClassName: pulumi.Output<string>;
  /** The name of the admission policy and its binding. A resource that uses it is created after the grants. */
  readonly name: pulumi.Output<string>;
  /** The ValidatingAdmissionPolicy that refuses GPUs which are not granted. */
  readonly validatingAdmissionPolicy: k8s.admissionregistration.v1.ValidatingAdmissionPolicy;

  constructor(name: string, args: GpuQuotaArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("GpuQuota", name, gpuQuotaArgs, args);
    super("plimsoll:index:GpuQuota", name, settings, withCommonMetadata(settings, opts));
    const { namespace, costCentre, otherClasses, mode } = settings;
    const tier = pulumi.output(settings.tier);
    const grants = sortedEntries(settings.grants);

    const labels = { [Label.costCentre]: costCentre, [Label.gpuTier]: tier };
    const quotas = grants.map(([deviceClass, grant]) => {
      const metadata = { name: `gpu-${deviceClass}`, namespace, labels };
      const spec = { hard: limitsOf(deviceClass, grant) };
      return [
        deviceClass,
        new k8s.core.v1.ResourceQuota(`${name}.${deviceClass}`, { metadata, spec }, { parent: this }),
      ] as const;
    });

    const allowance = pulumi.output({
      classes: pulumi
        .output(otherClasses)
        .apply((others) => [...grants.map(([deviceClass]) => deviceClass), ...others]),
      extendedResources: grants.flatMap(([, grant]) => grant.extendedResourceName ?? []),
      claimedOnly: grants.flatMap(([deviceClass, grant]) =>
        grant.extendedResourceName === undefined ? deviceClass : [],
      ),
      tier,
    });
    const objectName = pulumi.interpolate`${namespace}.gpu-quota.plimsoll`;
    // The policy depends on the quotas, so that it never allows a class whose devices are not counted yet.
    const { policy, onceInForce } = createGpuPolicy(
      name,
      { objectName, namespaces: { operator: "In", values: [namespace] }, allowance, mode },
      { parent: this, dependsOn: quotas.map(([, quota]) => quota) },
    );

    const priorityClassName = pulumi.concat(tier.apply(priorityClassPrefixOf), namespace);
    const priorityClass = new k8s.scheduling.v1.PriorityClass(
      name,
      { metadata: { name: priorityClassName }, value: tier.apply((resolved) => PRIORITY_OF[resolved]) },
      { parent: this },
    );

    this.namespace = onceInForce(namespace);
    this.priorityClassName = onceInForce(onceCreated(priorityClass, priorityClassName));
    this.classes = pulumi.output(
      Object.fromEntries(
        quotas.map(([deviceClass, quota]) => [deviceClass, onceInForce(onceCreated(quota, deviceClass))]),
      ),
    );
    this.name = onceInForce(objectName);
    this.validatingAdmissionPolicy = policy;
    this.registerOutputs({
      name: this.name,
      namespace: this.namespace,
      classes: this.classes,
      priorityClassName: this.priorityClassName,
    });
  }
}

function limitsOf(deviceClass: string, grant: GpuGrantArgs): pulumi.Output<Record<string, string>> {
  return pulumi.output(grant).apply(({ count, extendedResourceName }) => ({
    [quotaKeyOf(deviceClass)]: String(count),
    // A device plugin may also serve the extended resource, and its devices have no claim to count.
    ...(extendedResourceName !== undefined && { [`requests.${extendedResourceName}`]: String(count) }),
  }));
}
