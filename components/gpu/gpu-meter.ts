import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { METER_PORT } from "../../kubernetes/gpu/meter";
import { DefaultImage } from "../../kubernetes/images/defaults";
import { parseArguments } from "../arguments/parse";
import { input, objectOf } from "../arguments/schema";
import { dnsLabel, image } from "../arguments/values";
import { argsOf, cluster, type ClusterArgs } from "../cluster";
import { allowFrom, type AllowFromArgs } from "../network/rule-args";
import { podShape } from "../pods/pod-args";
import { resources, type ResourcesArgs } from "../resources";
import { createApiEgress, createProgram, PROGRAM_FOLDER, SERVICE_ACCOUNT_FOLDER, statusProbes } from "../service-pod";
import { HardenedWorkload } from "../workloads/hardened-workload";
import { requireDynamicAllocation } from "./cluster-needs";

export interface GpuMeterArgs {
  /** Where it runs. */
  readonly namespace: pulumi.Input<string>;
  /** Who may scrape its port, "metrics". */
  readonly allowFrom: AllowFromArgs[];
  /** A stock Node.js image, from which the program needs only `node`. Defaults to the official one. */
  readonly nodeImage?: pulumi.Input<string>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Of each of its two pods. Defaults to 50m and 128Mi, and at most 500m and 256Mi. */
  readonly resources?: ResourcesArgs;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const gpuMeterArgs = objectOf<GpuMeterArgs>()({
  namespace: input(dnsLabel),
  allowFrom: z.array(allowFrom).min(1, "must name Prometheus, or nothing is recorded"),
  nodeImage: input(image).prefault(DefaultImage.node),
  imagePullSecrets: podShape.imagePullSecrets,
  resources: resources.prefault({
    requests: { cpu: "50m", memory: "128Mi" },
    limits: { cpu: "500m", memory: "256Mi" },
  }),
  cluster,
}).superRefine((args, context) => requireDynamicAllocation(args.cluster, context));

const RULES = [
  { apiGroups: ["resource.k8s.io"], resources: ["deviceclasses", "resourceclaims"], verbs: ["list", "watch"] },
  { apiGroups: [""], resources: ["resourcequotas"], verbs: ["list", "watch"] },
  { apiGroups: [""], resources: ["pods"], verbs: ["get"] },
];

/** Tells Prometheus who holds which GPUs, at what price, so that `plimsoll gpu usage` can add up a period. */
export class GpuMeter extends pulumi.ComponentResource {
  /** Labels that select its pods, for a scrape configuration. */
  readonly podLabels: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: GpuMeterArgs, opts?: pulumi.ComponentResourceOptions) {
    const meter = parseArguments("GpuMeter", name, gpuMeterArgs, args);
    super("plimsoll:index:GpuMeter", name, meter, opts);
    const place = { name, namespace: meter.namespace };

    const metadata = { name: pulumi.interpolate`plimsoll:${meter.namespace}:${name}` };
    const role = new k8s.rbac.v1.ClusterRole(name, { metadata, rules: RULES }, { parent: this });
    const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: metadata.name };
    const binding = new k8s.rbac.v1.ClusterRoleBinding(
      name,
      { metadata, roleRef, subjects: [{ kind: "ServiceAccount", ...place }] },
      { parent: this, dependsOn: role },
    );

    const workload = new HardenedWorkload(
      name,
      {
        namespace: meter.namespace,
        container: {
          image: meter.nodeImage,
          command: ["node", `${PROGRAM_FOLDER}/gpu-meter.js`],
          args: [`--service-account=${SERVICE_ACCOUNT_FOLDER}`],
          resources: meter.resources,
          ports: [{ name: "metrics", port: METER_PORT }],
          mounts: [{ volume: "program", path: PROGRAM_FOLDER }],
          ...statusProbes(METER_PORT),
        },
        volumes: { program: { configMap: createProgram("gpu-meter", place, this) } },
        automountServiceAccountToken: true,
        allowFrom: meter.allowFrom,
        imagePullSecrets: meter.imagePullSecrets,
        cluster: argsOf(meter.cluster),
      },
      { parent: this, dependsOn: [binding, createApiEgress(place, meter.cluster, this)] },
    );

    this.podLabels = workload.podLabels;
    this.registerOutputs({ podLabels: this.podLabels });
  }
}
