import { NEWEST_MINOR, OLDEST_MINOR } from "../../../../../lib/kubernetes/version";
import { invalidObject } from "../../../../../policy-pack/rules/upgrade/invalid-object";
import { assess } from "../../../policy-pack/support/rule-table";
import { controller, objectOf, pathsOf, pod, podSpec, service } from "./support";

const MINORS = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 1 }, (_, at) => OLDEST_MINOR + at);

const unmasked = { securityContext: { privileged: true, procMount: "Unmasked" } };
const inZone = { matchExpressions: [{ key: "zone", operator: "In", values: ["a b"] }] };
const spread = { maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "DoNotSchedule" };

test.each([
  ["an unmasked /proc with the host's users", pod({}, unmasked), 33, Infinity],
  ["a variable that starts with a digit", pod({}, { env: [{ name: "1ST" }] }), 0, 31],
  ["a search domain with an underscore", pod({ dnsConfig: { searches: ["_tcp.example.com"] } }), 0, 32],
  ["a sleep of no length", pod({}, { lifecycle: { preStop: { sleep: { seconds: 0 } } } }), 0, 32],
  [
    "a node affinity for a value that no label can have",
    pod({
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [inZone] } } },
    }),
    33,
    Infinity,
  ],
  [
    "a spread key that the selector also names",
    pod({
      topologySpreadConstraints: [{ ...spread, matchLabelKeys: ["a"], labelSelector: { matchLabels: { a: "b" } } }],
    }),
    0,
    33,
  ],
  [
    "a pod's limit below a container's",
    pod({ resources: { limits: { cpu: 1 } } }, { resources: { limits: { cpu: 2 } } }),
    34,
    Infinity,
  ],
  [
    "an image beside another source, once it is not dropped",
    pod({ volumes: [{ name: "a", emptyDir: {}, image: { reference: "a" } }] }),
    35,
    Infinity,
  ],
  ["a Service whose name starts with a digit", service({}, { name: "1st" }), 0, 35],
  ["a load balancer on the kubelet's port", service({ type: "LoadBalancer", ports: [{ port: 10250 }] }), 0, 32],
  ["a StatefulSet's service name with a dot", controller("StatefulSet", { serviceName: "a.b" }), 33, Infinity],
  ["a StatefulSet's pod without an image", controller("StatefulSet", {}, podSpec({}, { image: "" })), 34, Infinity],
  [
    "a template's image volume without an image",
    controller("Deployment", {}, podSpec({ volumes: [{ name: "a", image: {} }] })),
    37,
    Infinity,
  ],
  [
    "an autoscaler's target without a group",
    objectOf("autoscaling/v2", "HorizontalPodAutoscaler", {
      spec: { maxReplicas: 2, scaleTargetRef: { kind: "Deployment", name: "api" } },
    }),
    34,
    Infinity,
  ],
])("only some releases refuse %s", (_name, object, first, last) => {
  const refusing = MINORS.filter((minor) => pathsOf(object, minor).length > 0);
  expect(refusing).toEqual(MINORS.filter((minor) => minor >= first && minor <= last));
});

test("a cluster's own feature gates decide", () => {
  expect(pathsOf(pod({}, unmasked), 32, { ProcMountType: true })).toEqual([
    "spec.containers.0.securityContext.procMount",
  ]);
  expect(pathsOf(pod({}, unmasked), 33, { ProcMountType: false })).toEqual([]);
  const swap = pod({}, { resources: { limits: { swap: "1Gi" } } });
  expect(pathsOf(swap, 38)).toEqual(["spec.containers.0.resources.limits.swap"]);
  expect(pathsOf(swap, 38, { WorkloadControlledSwap: true })).toEqual([]);
  expect(pathsOf(pod({ resources: { limits: { pids: 1024 } } }), 38, { PerPodPIDLimit: true })).toEqual([]);
});

test("invalid-object blocks an unmasked /proc from 1.33, in a privileged namespace too", async () => {
  const labels = { "pod-security.kubernetes.io/enforce": "privileged" };
  const profiler = controller("DaemonSet", {}, podSpec({ hostPID: true }, unmasked));
  const given = [
    objectOf("v1", "Namespace", {}, { name: "kube-system", labels }),
    { ...profiler, metadata: { name: "profiler", namespace: "kube-system" } },
  ];
  expect((await assess([invalidObject], given, { target: 33 })).findings).toMatchObject([
    { level: "mandatory", path: "spec.template.spec.containers[0].securityContext.procMount" },
  ]);
  expect((await assess([invalidObject], given, { target: 32 })).findings).toEqual([]);
});

test("invalid-object blocks a selector that misses its template", async () => {
  const given = controller("Deployment", { selector: { matchLabels: { app: "api-old" } } });
  expect((await assess([invalidObject], given, { target: 37 })).findings).toMatchObject([
    { level: "mandatory", path: "spec.selector", message: expect.stringContaining("does not match") },
  ]);
});
