import type { types } from "@pulumi/kubernetes";
import { unlessEmpty } from "../../lib/util/collections";
import { isShared } from "../pod/gpu/request";
import { dnsRules, egressRule, ingressRule } from "../pod/network-rules";
import { selectorOf, type PodTemplate } from "../pod/pod";
import { APP_CONTAINER, portsOf } from "../pod/pod-args";
import { DEFAULT_REPLICAS, Rollout, type Workload } from "./hardened-workload-args";
import { rulesForCallers, rulesForCalls } from "./mutual-tls";

export function deploymentSpec(
  name: string,
  workload: Workload,
  template: PodTemplate,
): types.input.apps.v1.DeploymentSpec {
  return {
    // An autoscaler owns this field. Setting it would reset the number of pods at every update.
    replicas: workload.autoscaling ? undefined : (workload.replicas ?? DEFAULT_REPLICAS),
    selector: { matchLabels: selectorOf(name) },
    strategy: strategyOf(workload),
    template,
  };
}

function strategyOf({ rollout, gang, gpus, maxUnavailable }: Workload): types.input.apps.v1.DeploymentStrategy {
  if (rollout === Rollout.Recreate || gang) return { type: "Recreate" };
  // A surge pod would stay pending if the quota or the cluster has no free GPU.
  const rollingUpdate =
    gpus && !isShared(gpus) ? { maxUnavailable, maxSurge: 0 } : { maxUnavailable: 0, maxSurge: "25%" };
  return { type: "RollingUpdate", rollingUpdate };
}

export function serviceSpec(name: string, workload: Workload): types.input.core.v1.ServiceSpec {
  return {
    type: "ClusterIP",
    selector: selectorOf(name),
    ports: portsOf(workload).map((port) => ({ ...port, targetPort: port.port })),
  };
}

/** `maxUnavailable` allows an eviction at any number of pods. `minAvailable` does not, once only that many are left. */
export function budgetSpec(name: string, workload: Workload): types.input.policy.v1.PodDisruptionBudgetSpec {
  // A shared claim keeps new pods on its node until the last old one has left.
  const maxUnavailable = workload.gpus && isShared(workload.gpus) ? "100%" : workload.maxUnavailable;
  return { selector: { matchLabels: selectorOf(name) }, maxUnavailable, unhealthyPodEvictionPolicy: "AlwaysAllow" };
}

/** Denies both directions and allows DNS itself, so the workload behaves the same in any namespace. */
export function networkPolicySpec(name: string, workload: Workload): types.input.networking.v1.NetworkPolicySpec {
  return {
    podSelector: { matchLabels: selectorOf(name) },
    policyTypes: ["Ingress", "Egress"],
    ingress: unlessEmpty(
      [...workload.allowFrom, ...rulesForCallers(workload)].map((rule) => ingressRule(rule, portsOf(workload))),
    ),
    egress: [...dnsRules(workload.cluster), ...[...workload.allowTo, ...rulesForCalls(workload)].map(egressRule)],
  };
}

export function autoscalerSpec(
  name: string,
  { minReplicas, maxReplicas, cpuPercent }: NonNullable<Workload["autoscaling"]>,
): types.input.autoscaling.v2.HorizontalPodAutoscalerSpec {
  return {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name },
    minReplicas,
    maxReplicas,
    metrics: [
      {
        type: "ContainerResource",
        containerResource: {
          container: APP_CONTAINER,
          name: "cpu",
          target: { type: "Utilization", averageUtilization: cpuPercent },
        },
      },
    ],
  };
}
