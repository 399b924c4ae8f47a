import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Label } from "plimsoll";

/** The first release that publishes the standard NUMA attribute, which `align: "numa-node"` reads. */
const VERSION = "0.5.0";

const config = new pulumi.Config();
const driverRoot = config.get("driverRoot") ?? "/";
const imageRepository = config.get("imageRepository");

// Not a RegulatedNamespace: the driver prepares devices on the host, and so is privileged.
const { metadata } = new k8s.core.v1.Namespace("driver", {
  metadata: {
    name: "nvidia-dra-driver",
    labels: {
      "pod-security.kubernetes.io/enforce": "privileged",
      [Label.owner]: config.get("owner") ?? "platform",
      [Label.businessService]: "accelerators",
      [Label.criticality]: "critical",
      [Label.dataClassification]: "restricted",
    },
  },
});

const closed = new k8s.networking.v1.NetworkPolicy("driver", {
  metadata: { name: "api-server-only", namespace: metadata.name },
  spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"], egress: [{ ports: [{ port: 443 }, { port: 6443 }] }] },
});

const resources = { requests: { cpu: "50m", memory: "128Mi" }, limits: { memory: "512Mi" } };

new k8s.helm.v4.Chart(
  "dra-driver-nvidia-gpu",
  {
    chart: config.get("chart") ?? "oci://registry.k8s.io/dra-driver-nvidia/charts/dra-driver-nvidia-gpu",
    version: VERSION,
    namespace: metadata.name,
    // The chart's CRDs serve only ComputeDomains.
    skipCrds: true,
    values: {
      // The chart requires this as confirmation that the device plugin is off. `plimsoll gpu` names each node where it is not.
      gpuResourcesEnabledOverride: true,
      resources: { gpus: { enabled: true }, computeDomains: { enabled: false } },
      resourceApiVersion: "resource.k8s.io/v1",
      // For a class's `timeSlicing` and `mps`. The second rules out DynamicMIG, so MIG slices must be made beforehand.
      featureGates: { TimeSlicingSettings: true, MPSSupport: true },
      nvidiaDriverRoot: driverRoot,
      image: { repository: imageRepository },
      kubeletPlugin: {
        // By default every node's driver restarts at once.
        updateStrategy: { rollingUpdate: { maxUnavailable: 1 } },
        containers: { gpus: { resources } },
      },
    },
  },
  { dependsOn: closed },
);

/** For a GpuFence's `except`. */
export const namespace = metadata.name;
