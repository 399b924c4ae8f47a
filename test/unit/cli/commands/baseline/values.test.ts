import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { checkout } from "../../../../../tools/checkout";
import { access, clusterRole, configMap, container, deployment, object } from "../../../policy-pack/support/objects";
import { folderWith, write } from "../../../support/folder";
import { BASELINE, baselineIn, blocking, exceptionFlags } from "./support";
import { check, exception, oldBudget, plimsoll } from "../../support";

test("a taint rule with no selector has one digest, whether it is good practice or breaks the target", async () => {
  const rule = object("resource.k8s.io/v1beta2", "DeviceTaintRule", {
    spec: { taint: { key: "a", effect: "NoSchedule" } },
  });
  const folder = folderWith({ "plimsoll.yaml": { target: "1.37", profile: "regulated" }, "rule.yaml": rule });
  await plimsoll(folder, ["baseline", ...exceptionFlags()]);
  const { findings } = await check(folder, ["--target", "1.36"]);
  expect(findings.filter(({ rule }) => rule === "device-selector")).toMatchObject([
    { verdict: "excepted", message: expect.stringContaining("every device in the cluster") },
  ]);
});

const REGISTRIES = { images: { registries: ["registry.example.com"] } };

const shipper = (path, capability, image) => ({
  ...deployment({
    containers: [
      container({
        image,
        securityContext: { capabilities: { add: [capability] } },
        volumeMounts: [{ name: "logs", mountPath: "/logs", readOnly: true }],
      }),
    ],
    volumes: [{ name: "logs", hostPath: { path } }],
  }),
  kind: "DaemonSet",
});
const RECORDED = shipper("/var/log", "NET_RAW", "docker.io/library/fluentd:1");
const WORSE = shipper("/", "SYS_ADMIN", "other.example.org/fluentd:1");

test.each(["default", "regulated"])(
  "under the profile %s, a worse value in a recorded place blocks",
  async (profile) => {
    const folder = folderWith({ "plimsoll.yaml": { ...REGISTRIES, profile }, "agent.yaml": RECORDED });
    await plimsoll(folder, ["baseline", ...exceptionFlags()]);
    expect(await check(folder)).toMatchObject({ exitCode: 0 });
    expect(readFileSync(join(folder, BASELINE), "utf8")).not.toMatch(/var\/log|NET_RAW|fluentd/);

    write(folder, { "agent.yaml": WORSE });
    const report = await check(folder);
    const parts = blocking(report).flatMap((finding) => finding.parts ?? finding);
    expect(parts.map(({ rule, path }) => `${rule} ${path.split(".").at(-1)}`)).toEqual(
      expect.arrayContaining([
        "host-path path",
        "image-registry image",
        "pod-security hostPath",
        "pod-security add[0]",
      ]),
    );
    expect(blocking(report).at(-1).message).toContain("The baseline does not record this value.");
  },
);

test("no exception matches nothing where objects with and without a namespace share a name", async () => {
  const named = (namespace) => ({ ...oldBudget(), metadata: { name: "nightly", namespace } });
  const folder = folderWith({ "a.yaml": named(undefined), "b.yaml": named("default") });
  await plimsoll(folder, ["baseline", ...exceptionFlags()]);
  expect((await check(folder)).exceptions.map(({ status }) => status)).toEqual(["used", "used"]);
});

describe("a stored baseline", () => {
  const estate = (format) =>
    folderWith({
      "plimsoll.yaml": { ...REGISTRIES, target: "1.38", profile: "regulated" },
      "estate.yaml": readFileSync(join(checkout, "test/e2e/policy-pack/fixtures/estate.yaml")),
      [BASELINE]: readFileSync(join(__dirname, `../../fixtures/baselines/format-${format}.yaml`)),
    });
  const statuses = ({ exceptions }) => new Set(exceptions.map(({ status }) => status));

  test.each([1, 2])("in format %d covers all that it recorded", async (format) => {
    const report = await check(estate(format));
    expect(blocking(report)).toEqual([]);
    expect(statuses(report)).toEqual(new Set(["used"]));
  });

  test.each([[[]], [exceptionFlags("2999-01-01")]])(
    "in format 1 is bound by baseline %j, and keeps its dates",
    async (args) => {
      const folder = estate(1);
      // An exception in plimsoll.yaml that covers the same findings takes none out of the baseline.
      const config = load(readFileSync(join(folder, "plimsoll.yaml"), "utf8"));
      write(folder, { "plimsoll.yaml": { ...config, exceptions: [exception({ scope: { name: "*" } })] } });
      expect((await plimsoll(folder, ["baseline", ...args])).stdout).toMatch(/Bound \d+ exceptions/);
      expect(baselineIn(folder)).toEqual(baselineIn(estate(2)));
    },
  );

  test("in a later format asks for an upgrade", async () => {
    const folder = folderWith({ "a.yaml": oldBudget(), [BASELINE]: { version: 3 } });
    expect(await check(folder)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Upgrade Plimsoll") });
  });
});

describe("what was not inspected", () => {
  const kubelet = (text) =>
    configMap({ kubelet: `apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n${text}` });
  async function recordedThenDamaged() {
    const folder = folderWith({ "kubelet.yaml": kubelet("readOnlyPort: 10255\n") });
    await plimsoll(folder, ["baseline", ...exceptionFlags()]);
    write(folder, { "kubelet.yaml": kubelet("readOnlyPort: [10255\n") });
    return [folder, baselineIn(folder)];
  }

  test.each([[[]], [exceptionFlags()]])("stops baseline %j", async (args) => {
    const [folder, recorded] = await recordedThenDamaged();
    expect(await plimsoll(folder, ["baseline", ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/incomplete\.\nkubelet\.yaml:\d+ ConfigMap kube-system\/config data\.kubelet: /),
    });
    expect(baselineIn(folder)).toEqual(recorded);
  });

  test("keeps its recorded findings under an exception for coverage", async () => {
    const [folder, recorded] = await recordedThenDamaged();
    write(folder, { "plimsoll.yaml": { exceptions: [exception({ rule: "coverage", scope: { name: "config" } })] } });
    expect((await plimsoll(folder, ["baseline", ...exceptionFlags()])).exitCode).toBe(0);
    expect(baselineIn(folder)).toEqual(recorded);
    expect(recorded.exceptions).toHaveLength(1);
  });

  test("includes a signature that cosign could not check", async () => {
    const signatures = [{ images: ["*"], key: "cosign.pub" }];
    const folder = folderWith({
      "plimsoll.yaml": { images: { signatures } },
      "cosign.pub": "",
      "a.yaml": deployment(),
    });
    const withoutCosign = { env: { PATH: folder } };
    expect(await plimsoll(folder, ["baseline", ...exceptionFlags()], withoutCosign)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("signature could not be checked"),
    });
    expect((await plimsoll(folder, ["baseline"], withoutCosign)).exitCode).toBe(0);
  });
});

test("each folder with its own settings gets its own baseline, and a refusal writes none", async () => {
  const folder = folderWith({ "a.yaml": oldBudget("a"), "prod/plimsoll.yaml": "", "prod/b.yaml": "{" });
  expect((await plimsoll(folder, ["baseline", ...exceptionFlags()])).exitCode).toBe(2);
  expect(existsSync(join(folder, BASELINE))).toBe(false);

  write(folder, { "prod/b.yaml": oldBudget("b") });
  await plimsoll(folder, ["baseline", ...exceptionFlags()]);
  const namesIn = (path) => baselineIn(join(folder, path)).exceptions.map(({ scope }) => scope.name);
  expect([namesIn("."), namesIn("prod")]).toEqual([["a"], ["b"]]);
  expect((await check(folder)).exitCode).toBe(0);
});

test("says which privileges it drops", async () => {
  const folder = folderWith({ "a.yaml": clusterRole(access(["get"], [""], ["pods"])), "b.yaml": deployment() });
  await plimsoll(folder, ["baseline"]);
  expect((await plimsoll(folder, ["baseline", "b.yaml"])).stdout).toMatch(
    /Dropped.*: 0 namespace levels, 0 grants, 1 role/,
  );
});

describe("a large input", () => {
  const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const smallHeap = { env: { NODE_OPTIONS: "--max-old-space-size=200" } };

  test("a role with 15 million permissions is recorded in a small file, and one more blocks", async () => {
    const verbs = ["get", "list", "watch", "create", "update", "patch", "delete"];
    const [groups, resources] = ["group", "thing"].map((word) => numbered(1500, (index) => `${word}${index}`));
    const folder = folderWith({ "role.yaml": clusterRole(access(verbs, groups, resources)) });
    expect(await plimsoll(folder, ["baseline"], smallHeap)).toMatchObject({ exitCode: 0 });
    expect(readFileSync(join(folder, BASELINE)).length).toBeLessThan(100_000);

    const narrower = [access(verbs, groups.slice(1), resources), access(["get"], ["group0"], ["thing7"], ["one"])];
    write(folder, { "role.yaml": clusterRole(...narrower, access(["get"], ["group0"], ["thing7", "secrets"])) });
    expect(blocking(await check(folder, [], smallHeap)).map(({ path }) => path)).toEqual(["rules[2]"]);
  });

  test("4,000 budgets that select the same 4,000 workloads fit in a small heap", async () => {
    const selector = (index) => ({ matchExpressions: [{ key: "app", operator: "In", values: ["api", `v${index}`] }] });
    const items = numbered(4000, (index) => [
      deployment({}, { name: `api-${index}`, labels: { app: "api" } }),
      object(
        "policy/v1",
        "PodDisruptionBudget",
        { spec: { maxUnavailable: 1, selector: selector(index) } },
        { name: `b${index}` },
      ),
    ]).flat();
    const folder = folderWith({ "all.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }) });
    expect(await check(folder, [], smallHeap)).toMatchObject({ exitCode: 1, summary: { blocking: 4000 } });
  });
});
