import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../../lib/contracts/labels";
import { createGang } from "../../workloads/pod-gang";
import { selectorOf } from "../../pod/pod";
import type { VolumeArgs } from "../../pod/volume";
import { createChecked } from "../../core/server-check";
import {
  createDisruptionBudget,
  createHeadlessService,
  createSupportResources,
  createTemplate,
  timeoutAnnotation,
} from "../../workloads/workload-objects";
import { POD_ORDINAL } from "../shared/pods";
import type { Vllm } from "./args";
import { rankArgs, serveArgs } from "./command";
import { rankWorkload } from "./pod";

const POD_IP_ENV = { VLLM_HOST_IP: "status.podIP" };

/** Creates the workers, which are ranks 1 and up and serve no HTTP. Returns what rank 0 needs to join them. */
export function createRanks(
  name: string,
  server: Vllm,
  weights: { volume: VolumeArgs; dependsOn: pulumi.Resource[] },
  parent: pulumi.Resource,
) {
  const { namespace, nodes, priorityClassName } = server;
  const workers = `${name}-workers`;
  const leader = pulumi.interpolate`${name}-leader.${namespace}.svc`;
  const gang = createGang(name, { name, namespace }, { minCount: nodes, priorityClassName }, { parent });
  const dependsOn = [
    createHeadlessService(`${name}-leader`, namespace, name, parent),
    createRankPolicy(name, [name, workers], namespace, parent),
    ...weights.dependsOn,
  ];

  const workload = rankWorkload(workers, server, weights.volume, {
    container: { args: [...serveArgs(name, server), ...rankArgs(nodes, "$(RANK)", leader), "--headless"] },
    envFromFields: { ...POD_IP_ENV, RANK: POD_ORDINAL },
  });
  const support = createSupportResources(workers, workload, { parent });
  const { template } = createTemplate(support, workload, { gang });
  const metadata = { ...support.metadata, annotations: timeoutAnnotation(nodes - 1, server.startupSeconds) };
  const spec = {
    replicas: nodes - 1,
    ordinals: { start: 1 },
    // No rank can be ready before the others run.
    podManagementPolicy: "Parallel",
    selector: { matchLabels: selectorOf(workers) },
    template,
  };
  createDisruptionBudget(support);
  const opts = pulumi.mergeOptions(support.controllerOptions, { dependsOn });
  createChecked(k8s.apps.v1.StatefulSet, workers, { metadata, spec }, opts);

  return { gang, dependsOn, args: rankArgs(nodes, "0", leader), envFromFields: POD_IP_ENV };
}

/** PyTorch picks random ports and has no authentication, so the ranks may use every port, and no other pod may use any. */
function createRankPolicy(name: string, workloads: string[], namespace: pulumi.Input<string>, parent: pulumi.Resource) {
  const podSelector = { matchExpressions: [{ key: Label.workload, operator: "In", values: workloads }] };
  const spec = {
    podSelector,
    policyTypes: ["Ingress", "Egress"],
    ingress: [{ from: [{ podSelector }] }],
    egress: [{ to: [{ podSelector }] }],
  };
  return new k8s.networking.v1.NetworkPolicy(
    `${name}-ranks`,
    { metadata: { name: `${name}-ranks`, namespace }, spec },
    { parent },
  );
}
