import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { PRIORITY_OF, quotaKeyOf } from "../../kubernetes/gpu/grants";
import { Label } from "../../kubernetes/labels";
import { parseArguments } from "../arguments/parse";
import { sortedEntries } from "../collections";
import { onceCreated } from "../outputs";
import { createAdmission } from "./admission";
import { priorityClassPrefixOf } from "./admission-checks";
import { gpuQuotaArgs, type GpuGrantArgs, type GpuQuotaArgs } from "./gpu-quota-args";

/** Grants a namespace so many GPUs of some classes, at a priority and to a cost centre, and closes every other way to one. */
export class GpuQuota extends pulumi.ComponentResource {
  /** The namespace's name. Whatever uses it is created after the grants. */
  readonly namespace: pulumi.Output<string>;
  /** Each granted class's name under itself, for a workload's `gpus.class`. With it, a grant and its first use can go up together. */
  readonly classes: pulumi.Output<Record<string, string>>;
  /** The PriorityClass of the tier, for a workload's `priorityClassName`. */
  readonly priorityClassName: pulumi.Output<string>;

  constructor(name: string, args: GpuQuotaArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("GpuQuota", name, gpuQuotaArgs, args);
    super("plimsoll:index:GpuQuota", name, settings, opts);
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
      classes: [...grants.map(([deviceClass]) => deviceClass), ...otherClasses],
      extendedResources: grants.flatMap(([, grant]) => grant.extendedResourceName ?? []),
      claimedOnly: grants.flatMap(([deviceClass, grant]) =>
        grant.extendedResourceName === undefined ? deviceClass : [],
      ),
      tier,
    });
    const objectName = pulumi.interpolate`${namespace}.gpu-quota.plimsoll`;
    // A class is let through only once it is counted.
    const onceInForce = createAdmission(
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
    this.registerOutputs({
      namespace: this.namespace,
      classes: this.classes,
      priorityClassName: this.priorityClassName,
    });
  }
}

function limitsOf(deviceClass: string, grant: GpuGrantArgs): pulumi.Output<Record<string, string>> {
  return pulumi.output(grant).apply(({ count, extendedResourceName }) => ({
    [quotaKeyOf(deviceClass)]: String(count),
    // A device plugin may serve that name too, with no claim to count.
    ...(extendedResourceName !== undefined && { [`requests.${extendedResourceName}`]: String(count) }),
  }));
}
