import { UNKNOWN } from "../../../../../lib/util/field";
import { drainBlocker } from "../../../../../policy-pack/rules/upgrade/drain-blocker";
import { deployment, namespace, object, pod } from "../../support/objects";
import { mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const budget = (spec, metadata = {}) =>
  object(
    "policy/v1",
    "PodDisruptionBudget",
    { spec: { selector: { matchLabels: { app: "api" } }, ...spec } },
    metadata,
  );
const api = (replicas?) => deployment({}, { replicas });
const autoscaler = (minReplicas) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", {
    spec: { scaleTargetRef: { kind: "Deployment", name: "api" }, minReplicas },
  });
const as = (apiVersion, kind) => ({ ...api(), apiVersion, kind });

ruleTable(drainBlocker, {
  passing: {
    "maxUnavailable with one pod": { given: [api(1), budget({ maxUnavailable: 1 })] },
    "a small percentage, which rounds up": { given: [api(1), budget({ maxUnavailable: "10%" })] },
    "a spare pod": { given: [api(3), budget({ minAvailable: 2 })] },
    "two workloads that together have a spare": {
      given: [api(1), deployment({}, { name: "canary", labels: { app: "api" } }), budget({ minAvailable: 1 })],
    },
    "an autoscaler's floor above the budget": { given: [api(), autoscaler(2), budget({ minAvailable: 1 })] },
    "a workload scaled to zero": { given: [api(0), budget({ maxUnavailable: 0 })] },
    "a budget whose pods another stack has": { given: budget({ minAvailable: 1 }) },
    "a workload in another namespace": { given: [api(1), budget({ minAvailable: 1 }, { namespace: "other" })] },
    "an empty selector in another stack's namespace": { given: [api(1), budget({ minAvailable: 1, selector: {} })] },
    "no selector, which selects nothing": { given: [api(1), budget({ maxUnavailable: 0, selector: null })] },
    "a DaemonSet, which a drain leaves": { given: [as("apps/v1", "DaemonSet"), budget({ minAvailable: 1 })] },
    "a custom resource that does not say how many pods it has": {
      given: [as("example.com/v1", "Fleet"), budget({ minAvailable: 1 })],
    },
    "a patch of the workload": { given: [patch(api()), budget({ minAvailable: 1 })] },
    "unknown replicas with no budget": { given: api(UNKNOWN) },
  },
  failing: {
    "maxUnavailable: 0": { given: budget({ maxUnavailable: 0 }), finds: mandatory("spec.maxUnavailable") },
    "maxUnavailable: 0%": {
      given: [api(5), budget({ maxUnavailable: "0%" })],
      finds: mandatory("spec.maxUnavailable"),
    },
    "minAvailable: 100%": { given: budget({ minAvailable: "100%" }), finds: mandatory("spec.minAvailable") },
    "a patch to maxUnavailable: 0": {
      given: patch(budget({ maxUnavailable: 0, selector: undefined })),
      finds: mandatory("spec.maxUnavailable"),
    },
    "one pod by default": {
      given: [api(), budget({ minAvailable: 1 })],
      finds: mandatory("spec.minAvailable", { kind: "PodDisruptionBudget" }),
    },
    "a percentage that rounds up to all": {
      given: [api(3), budget({ minAvailable: "80%" })],
      finds: mandatory("spec.minAvailable"),
    },
    "an autoscaler's floor": {
      given: [api(5), autoscaler(2), budget({ minAvailable: 2 })],
      finds: mandatory("spec.minAvailable"),
    },
    "a selector by expression": {
      given: [
        api(2),
        budget({
          minAvailable: 2,
          selector: {
            matchExpressions: [
              { key: "app", operator: "Exists" },
              { key: "tier", operator: "NotIn", values: ["db"] },
            ],
          },
        }),
      ],
      finds: mandatory("spec.minAvailable"),
    },
    "an empty selector in the stack's own namespace": {
      given: [namespace(), api(1), budget({ minAvailable: 1, selector: {} })],
      finds: mandatory("spec.minAvailable"),
    },
    "a workload that the input has twice, and its own pod": {
      given: [
        api(1),
        api(1),
        pod(
          {},
          {
            labels: { app: "api" },
            ownerReferences: [{ apiVersion: "apps/v1", kind: "ReplicaSet", controller: true }],
          },
        ),
        budget({ minAvailable: 1 }),
      ],
      finds: mandatory("spec.minAvailable"),
    },
    "two budgets on one pod": {
      given: [api(3), budget({ maxUnavailable: 1 }), budget({ minAvailable: 1 }, { name: "second" })],
      finds: [
        mandatory("spec.maxUnavailable", { message: "Another budget" }),
        mandatory("spec.minAvailable", { name: "second" }),
      ],
    },
    "unknown replicas": {
      given: [api(UNKNOWN), budget({ minAvailable: 1 })],
      finds: undetermined("spec.minAvailable"),
    },
  },
});
