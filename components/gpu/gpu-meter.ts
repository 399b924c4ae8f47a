import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { METER_PORT } from "../../lib/contracts/gpu/meter";
import { DefaultImage } from "../../lib/contracts/images/defaults";
import { parseArguments } from "../core/arguments/parse";
import { input, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, image } from "../core/arguments/values";
import { toClusterArgs, cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, withCommonMetadata, type CommonMetadataArgs } from "../core/common-metadata";
import { createClusterRole } from "../core/rbac";
import { allowFrom, type AllowFromArgs } from "../pod/network-args";
import { placementOf, placementShape, type PlacementArgs } from "../pod/placement";
import { imagePullSecrets } from "../pod/pod-args";
import { resources, type ResourcesArgs } from "../pod/resources";
import { createApiEgress, programOf, SERVICE_ACCOUNT_FOLDER, statusProbes } from "../workloads/service-pod";
import { HardenedWorkload } from "../workloads/hardened-workload";
import { requireDynamicAllocation } from "../pod/gpu/cluster-requirements";

export interface GpuMeterArgs extends PlacementArgs, CommonMetadataArgs {
  /** The namespace that the meter runs in. */
  readonly namespace: pulumi.Input<string>;
  /** Who may scrape the meter's port, which is named "metrics". */
  readonly allowFrom: AllowFromArgs[];
  /** A stock Node.js image, from which the program needs only `node`. Defaults to the official one. */
  readonly nodeImage?: pulumi.Input<string>;
  /** An image of your own, built from the package's services/gpu-meter/Dockerfile. Defaults to the program on `nodeImage`. */
  readonly image?: pulumi.Input<string>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** The CPU and memory of each of the meter's two pods. Defaults to 50m and 128Mi, and at most 500m and 256Mi. */
  readonly resources?: ResourcesArgs;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const gpuMeterArgs = objectOf<GpuMeterArgs>()({
  namespace: input(dnsLabel),
  allowFrom: z.array(allowFrom).min(1, "must name Prometheus, or nothing is recorded"),
  nodeImage: input(image).prefault(DefaultImage.node),
  image: input(image).optional(),
  imagePullSecrets,
  ...placementShape,
  resources: resources.prefault({
    requests: { cpu: "50m", memory: "128Mi" },
    limits: { cpu: "500m", memory: "256Mi" },
  }),
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => {
  requireDynamicAllocation(args.cluster, context);
  if (args.image !== undefined && args.nodeImage !== DefaultImage.node) {
    refuse(context, "conflict", ["nodeImage"], "cannot be set with image, which holds Node.js itself");
  }
});

const RULES = [
  { apiGroups: ["resource.k8s.io"], resources: ["deviceclasses", "resourceclaims"], verbs: ["list", "watch"] },
  { apiGroups: [""], resources: ["resourcequotas"], verbs: ["list", "watch"] },
  { apiGroups: [""], resources: ["pods"], verbs: ["get"] },
];

/** Exports Prometheus metrics on who holds which GPUs and at what price, so that `plimsoll gpu usage` can add up a period. */
export class GpuMeter extends pulumi.ComponentResource {
  /** Labels that select the meter's pods, for a scrape configuration. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The name of the meter's Deployment and its Service. */
  readonly name: pulumi.Output<string>;
  /** The namespace that the meter runs in. */
  readonly namespace: pulumi.Output<string>;
  /** The Service's name in cluster DNS, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** The meter's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: GpuMeterArgs, opts?: pulumi.ComponentResourceOptions) {
    const meter = parseArguments("GpuMeter", name, gpuMeterArgs, args);
    super("plimsoll:index:GpuMeter", name, meter, withCommonMetadata(meter, opts));
    const location = { name, namespace: meter.namespace };

    const roleName = pulumi.interpolate`plimsoll:${meter.namespace}:${name}`;
    const subjects = [{ kind: "ServiceAccount", ...location }];
    const binding = createClusterRole(name, { name: roleName, rules: RULES, subjects }, { parent: this });

    const program = programOf("gpu-meter", location, meter, this);
    const workload = new HardenedWorkload(
      name,
      {
        namespace: meter.namespace,
        container: {
          ...program.container,
          args: [`--service-account=${SERVICE_ACCOUNT_FOLDER}`],
          resources: meter.resources,
          ports: [{ name: "metrics", port: METER_PORT }],
          ...statusProbes(METER_PORT),
        },
        volumes: program.volumes,
        automountServiceAccountToken: true,
        allowFrom: meter.allowFrom,
        imagePullSecrets: meter.imagePullSecrets,
        ...placementOf(meter),
        cluster: toClusterArgs(meter.cluster),
      },
      { parent: this, dependsOn: [binding, createApiEgress(location, meter.cluster, this)] },
    );

    this.podLabels = workload.podLabels;
    this.name = workload.name;
    this.namespace = workload.namespace;
    this.host = pulumi.interpolate`${workload.host}`;
    this.deployment = workload.deployment;
    this.registerOutputs({ podLabels: this.podLabels, name: this.name, namespace: this.namespace, host: this.host });
  }
}
