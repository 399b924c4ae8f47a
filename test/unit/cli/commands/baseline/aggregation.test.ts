import { folderWith, write } from "../../../support/folder";
import { BASELINE, blocking } from "./support";
import { check, plimsoll } from "../../support";

const rbac = (kind, metadata, rest) => ({ apiVersion: "rbac.authorization.k8s.io/v1", kind, metadata, ...rest });
const rules = [{ apiGroups: [""], resources: ["pods/exec"], verbs: ["create"] }];
const plain = (name, labels = {}) => rbac("ClusterRole", { name, labels }, { rules });
const selecting = (name, clusterRoleSelectors, labels = {}) =>
  rbac("ClusterRole", { name, labels }, { aggregationRule: { clusterRoleSelectors } });
const bindingTo = (kind, name) =>
  rbac("RoleBinding", { name, namespace: "risk" }, { roleRef: { kind, name }, subjects: [{ kind: "Group", name }] });

const into = (name) => ({ [`rbac.authorization.k8s.io/aggregate-to-${name}`]: "true" });
const MONITORING = { matchLabels: { monitoring: "true", tier: "a" } };
const BUILT_IN = { "kubernetes.io/bootstrapping": "rbac-defaults" };

const RECORDED = [
  plain("reader"),
  plain("widgets", into("edit")),
  selecting("monitoring", [MONITORING]),
  plain("scraper", MONITORING.matchLabels),
  ...["absent", "system:discovery"].map((name) => bindingTo("ClusterRole", name)),
  bindingTo("Role", "local"),
];
const listOf = (items) => ({ "rbac.yaml": { apiVersion: "v1", kind: "List", items } });

async function driftOf(folder, ...items) {
  write(folder, listOf(items));
  return blocking(await check(folder)).map(({ rule, path }) => `${rule} ${path}`);
}

const LABELS = "metadata.labels";
const SELECTOR = "aggregationRule.clusterRoleSelectors[0]";
const NOTICED_BY_FORMAT_1 = [
  ["a new role that joins view", plain("new", into("view")), LABELS],
  ["a new aggregated role that joins admin", selecting("new", [{}], into("admin")), LABELS],
  ["a ClusterRole that a recorded grant names", plain("absent"), "rules[0]"],
  ["a Role that a recorded grant names", rbac("Role", { name: "local", namespace: "risk" }, { rules }), "rules[0]"],
  ["an aggregated role that a recorded grant names", selecting("absent", [{}]), SELECTOR],
  ["a recorded role that starts to aggregate", selecting("reader", [{ matchLabels: BUILT_IN }]), SELECTOR],
] as const;

describe("a baseline that is recorded now", () => {
  let folder;
  beforeAll(async () => {
    folder = folderWith(listOf(RECORDED));
    await plimsoll(folder, ["baseline"]);
  });

  test("passes its own input, Kubernetes' own roles, and roles that nobody holds", async () => {
    const harmless = [
      selecting("monitoring", [{ matchLabels: { tier: "a", monitoring: "true" } }]),
      plain("system:discovery", { ...BUILT_IN, ...into("view") }),
      plain("unused", { monitoring: "true" }),
      selecting("unused-aggregate", [{}]),
      rbac("Role", { name: "local", namespace: "other", labels: into("view") }, { rules }),
    ];
    expect(await driftOf(folder, ...RECORDED, ...harmless)).toEqual([]);
  });

  test.each([
    ...NOTICED_BY_FORMAT_1,
    ["a recorded role that joins view", plain("reader", into("view")), LABELS],
    ["a member of edit that joins view", plain("widgets", { ...into("edit"), ...into("view") }), LABELS],
    ["a new role that joins a recorded one", plain("new", MONITORING.matchLabels), LABELS],
    ["a wider selector", selecting("monitoring", [{ matchLabels: { tier: "a" } }]), SELECTOR],
  ])("blocks %s", async (_title, role, path) => {
    expect(await driftOf(folder, role)).toEqual([`namespace-privilege ${path}`]);
  });
});

describe("a baseline of format 1", () => {
  const exec = ["create /pods/exec"];
  const privileges = {
    namespaces: {},
    grants: {
      risk: {
        "ClusterRole/absent": ["Group/absent"],
        "ClusterRole/system:discovery": ["Group/system:discovery"],
        "Role/local": ["Group/local"],
      },
    },
    roles: {
      "ClusterRole/reader": exec,
      "ClusterRole/widgets": exec,
      "ClusterRole/scraper": exec,
      "ClusterRole/monitoring": [],
    },
  };
  const withFormat1 = () => folderWith({ [BASELINE]: { version: 1, privileges, exceptions: [] } });

  test("passes the input that it was recorded from", async () => {
    expect(await driftOf(withFormat1(), ...RECORDED)).toEqual([]);
  });

  test.each(NOTICED_BY_FORMAT_1)("blocks %s", async (_title, role, path) => {
    expect(await driftOf(withFormat1(), role)).toEqual([`namespace-privilege ${path}`]);
  });
});
