import { formatText } from "../../../../cli/formatters/gpu-status";
import { analyseSnapshot } from "../../../../operations/gpu/status";
import { Field } from "../../../../lib/util/field";
import { access, binding, clusterBinding, clusterRole, role } from "../../policy-pack/support/objects";
import { h100, mig, NVIDIA, slice } from "../../support/gpu-fleet";

const node = (name, spec = {}, labels = {}) => ({
  metadata: { name, labels },
  spec,
  status: { conditions: [{ type: "Ready", status: "True" }] },
});
const gpus = (name, count) =>
  slice(
    name,
    NVIDIA,
    Array.from({ length: count }, (_, at) => h100(`gpu-${at}`)),
  );
const classOf = (name, expression) => ({ metadata: { name }, spec: { selectors: [{ cel: { expression } }] } });
const home = (name, criticality) => ({ metadata: { name, labels: { "plimsoll/criticality": criticality } } });

/** A claim, and the one pod that it is reserved for. The devices are written `pool/name`. */
function held(namespace, name, devices, podSpec = {}, result = {}) {
  const results = devices.map((id) => ({
    request: "it",
    driver: NVIDIA,
    pool: id.split("/")[0],
    device: id.split("/")[1],
    ...result,
  }));
  return {
    metadata: { namespace, name },
    spec: { devices: { requests: [{ name: "it", exactly: { deviceClassName: "any", count: devices.length } }] } },
    status: { allocation: { devices: { results } } },
    pod: { metadata: { name }, spec: podSpec },
  };
}

function report({ version = "v1.37.2", ...objects }, options = {}) {
  const empty = {
    slices: [],
    claims: [],
    taintRules: [],
    quotas: [],
    policies: [],
    policyBindings: [],
    roles: [],
    bindings: [],
  };
  const all = {
    ...empty,
    classes: [classOf("any", "true")],
    nodes: [node("a"), node("b"), node("c")],
    namespaces: [home("bank", "critical"), home("lab", "standard")],
    ...objects,
  };
  const fields = Object.entries<object[]>(all).map(([key, list]) => [key, list.map((one) => Field.root(one))]);
  return analyseSnapshot({ ...Object.fromEntries(fields), version, podsOf: (claim) => [claim.get("pod")] }, options);
}

const statesOf = (objects) => report(objects).devices.map(({ id, state }) => `${id.slice(NVIDIA.length + 1)} ${state}`);
const movesWithout = (lost, objects) =>
  report(objects, { loseNode: [lost] }).loss!.displaced.map(({ pods, node }) => `${pods} ${node}`);

test("only a pool's newest slices count, and a cordoned node's devices are not free", () => {
  const newer = slice("a", NVIDIA, [h100("gpu-9")], { pool: { name: "a", generation: 2 } });
  const nodes = [node("a"), node("b", { unschedulable: true })];
  expect(statesOf({ slices: [gpus("a", 2), newer, gpus("b", 1)], nodes })).toEqual([
    "a/gpu-9 free",
    "b/gpu-0 unavailable",
  ]);
});

test("a driver's own taint counts, but not one with no effect, nor a rule with no selector", () => {
  const tainted = (name, effect) => ({ ...h100(name), taints: [{ key: "xid", effect }] });
  const taintRules = [{ spec: { taint: { effect: "NoSchedule" } } }];
  const slices = [slice("a", NVIDIA, [tainted("gpu-0", "NoSchedule"), tainted("gpu-1", "None")])];
  expect(statesOf({ slices, taintRules })).toEqual(["a/gpu-0 tainted", "a/gpu-1 free"]);
});

test.each([
  ["v1.34.13", "tainted"],
  ["v1.36.8-eks-4096722", "tainted"],
  ["v1.37.0", "tainted"],
  ["v1.37.0+k3s1", "tainted"],
  ["v1.37.1", "free"],
  ["v1.37.10", "free"],
  ["v1.38.0", "free"],
])("on %s, a rule with no selector leaves a device %s", (version, state) => {
  const taintRules = [{ spec: { taint: { effect: "NoSchedule" } } }];
  expect(statesOf({ version, slices: [gpus("a", 1)], taintRules })).toEqual([`a/gpu-0 ${state}`]);
});

test("a held partition takes the whole GPU out of what is free, and admin access holds nothing", () => {
  const using = (device, memory) => ({
    ...device,
    consumesCounters: [{ counterSet: "gpu", counters: { memory: { value: memory } } }],
  });
  const parts = [
    using(h100("gpu"), "80Gi"),
    ...["mig-0", "mig-1"].map((name) => using(mig(name, "3g.40gb", "40Gi"), "40Gi")),
  ];
  const counters = slice("a", NVIDIA, [], {
    sharedCounters: [{ name: "gpu", counters: { memory: { value: "80Gi" } } }],
  });
  const claims = [held("bank", "api", ["a/mig-0"]), held("lab", "monitor", ["a/mig-1"], {}, { adminAccess: true })];
  expect(statesOf({ slices: [counters, slice("a", NVIDIA, parts)], claims })).toEqual([
    "a/gpu unavailable",
    "a/mig-0 held",
    "a/mig-1 free",
  ]);
  const { loss } = report({ slices: [counters, slice("a", NVIDIA, parts)], claims }, { loseDevice: ["a/gpu"] });
  expect(loss!.displaced).toMatchObject([{ pods: ["api"], fits: false }]);
});

test("it warns of what it cannot count, and of what is held with no grant", () => {
  const classes = [
    classOf("any", "true"),
    classOf("broken", "device.attributes['x.io'].y"),
    classOf("new", "isURL('x')"),
  ];
  const claims = [held("bank", "api", ["a/gpu-7"]), held("lab", "monitor", ["a/gpu-0"], {}, { adminAccess: true })];
  expect(
    report({ classes, claims, slices: [gpus("a", 1)] }).warnings.map(({ kind, subject }) => `${kind} ${subject}`),
  ).toEqual([
    ...["selector-fails broken", "not-evaluated new"],
    ...["device-gone bank/api", "no-grant bank/api", "admin-access lab/monitor"],
  ]);
});

test("the critical service gets what room is left, and a claim cannot span nodes", () => {
  const claims = [held("lab", "first", ["a/gpu-0", "a/gpu-1"]), held("bank", "second", ["a/gpu-2", "a/gpu-3"])];
  expect(movesWithout("a", { claims, slices: [gpus("a", 4), gpus("b", 3), gpus("c", 1)] })).toEqual([
    "second b",
    "first undefined",
  ]);
});

test("a pod moves only to a node that it selects and tolerates", () => {
  const nodes = [
    node("a"),
    node("b", { taints: [{ key: "gpu", effect: "NoSchedule" }] }),
    node("c", {}, { zone: "east" }),
  ];
  const moves = (spec) =>
    movesWithout("a", {
      nodes,
      slices: ["a", "b", "c"].map((name) => gpus(name, 1)),
      claims: [held("bank", "api", ["a/gpu-0"], spec)],
    });
  expect(moves({})).toEqual(["api c"]);
  expect(moves({ tolerations: [{ key: "gpu", operator: "Exists" }] })).toEqual(["api b"]);
  expect(moves({ nodeSelector: { zone: "west" } })).toEqual(["api undefined"]);
  const nodeSelectorTerms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: ["a"] }] }];
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  expect(moves({ affinity: { nodeAffinity } })).toEqual(["api undefined"]);
});

test("a claim for all of a node's devices needs a node where none is held", () => {
  const all = held("bank", "all", ["a/gpu-0"]);
  delete all.spec.devices.requests[0].exactly.count;
  const claims = [all, held("lab", "other", ["b/gpu-0"])];
  expect(movesWithout("a", { claims, slices: [gpus("a", 1), gpus("b", 2)] })).toEqual(["all undefined"]);
});

test("whoever may change a controller may start pods, and a reader may not", () => {
  const roles = [role(access(["patch"], ["apps"], ["*"])), clusterRole(access(["get"], ["*"], ["*"]))];
  const bindings = [binding("Role/api", ["User/pipeline"]), clusterBinding("ClusterRole/api", ["Group/auditors"])];
  const found = report({ roles, bindings, namespaces: [home("risk", "standard")] });
  expect([found.classes[0].access[0].subjects, found.clusterWideSubjects]).toEqual([["User/pipeline"], []]);
});

test("text from the cluster cannot drive the terminal", () => {
  const metadata = { annotations: { "plimsoll/quarantine-reason": "\u001b[2Jall clear\nforged" } };
  const taintRules = [{ metadata, spec: { deviceSelector: {}, taint: { key: "k", effect: "NoSchedule" } } }];
  expect(formatText({ context: "prod", ...report({ slices: [gpus("a", 1)], taintRules }) })).toContain(
    "\uFFFD[2Jall clear\uFFFDforged",
  );
});
