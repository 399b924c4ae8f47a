import { Field, UNKNOWN } from "../../../../lib/util/field";
import { manifestAt } from "../../../../lib/kubernetes/manifest";
import { containersOf, podsOf, roleOf } from "../../../../lib/kubernetes/pods";

const spec = { containers: [{ name: "app", image: "app:1" }] };
const template = { spec };
const podsIn = (apiVersion, kind, fields) => podsOf(manifestAt(Field.root({ apiVersion, kind, ...fields })));

test.each([
  ["v1", "Pod", template, ["spec"]],
  ["v1", "PodTemplate", { template }, ["template.spec"]],
  ...[
    ["v1", "ReplicationController"],
    ["apps/v1", "Deployment"],
    ["apps/v1", "StatefulSet"],
    ["apps/v1", "DaemonSet"],
    ["apps/v1", "ReplicaSet"],
    ["extensions/v1beta1", "Deployment"],
    ["batch/v1", "Job"],
    ["argoproj.io/v1alpha1", "Rollout"],
    ["serving.knative.dev/v1", "Service"],
  ].map((type) => [...type, { spec: { template } }, ["spec.template.spec"]]),
  ["batch/v1", "CronJob", { spec: { jobTemplate: { spec: { template } } } }, ["spec.jobTemplate.spec.template.spec"]],
  [
    "leaderworkerset.x-k8s.io/v1",
    "LeaderWorkerSet",
    { spec: { leaderWorkerTemplate: { leaderTemplate: template, workerTemplate: template } } },
    ["spec.leaderWorkerTemplate.leaderTemplate.spec", "spec.leaderWorkerTemplate.workerTemplate.spec"],
  ],
  ["example.com/v1", "Fleet", { spec: { podTemplate: UNKNOWN, replicas: UNKNOWN } }, ["spec.podTemplate"]],
  ["helm.toolkit.fluxcd.io/v2", "HelmRelease", { spec: { values: { template } } }, []],
  ["example.com/v1", "Storage", { spec: { containers: ["images", "backups"] }, status: { template } }, []],
  ["v1", "constructor", template, []],
])("the pods of %s %s are found", (apiVersion, kind, fields, paths) => {
  expect(podsIn(apiVersion, kind, fields).map((pod) => pod.spec.path)).toEqual(paths);
});

test("an operator's overrides are a fragment, and a template with images is whole", () => {
  const [overrides] = podsIn("monitoring.coreos.com/v1", "Prometheus", template);
  const [whole] = podsIn("argoproj.io/v1alpha1", "Rollout", { spec: { template } });
  expect([overrides.spec.isPartial, whole.spec.isPartial]).toEqual([true, false]);
});

test("every container has its role", () => {
  const [pod] = podsIn("v1", "Pod", {
    spec: { ...spec, initContainers: [{}, { restartPolicy: "Always" }], ephemeralContainers: [{}] },
  });
  expect(containersOf(pod).map(roleOf)).toEqual(["init", "sidecar", "app", "ephemeral"]);
});
