import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { withCommonMetadata } from "../../../../components/core/common-metadata";
import { sharedOptions } from "../../../../components/core/retention";
import { HardenedWorkload } from "../../../../index";
import { minimalWorkload } from "../support/examples";
import { codesOf, deploy, unknown, UNKNOWN } from "../support/mocks";

const commonLabels = { team: "risk" };
const component = (args, opts) =>
  new pulumi.ComponentResource("test:index:It", "it", {}, withCommonMetadata(args, opts));
const workload = (args, opts = {}) => new HardenedWorkload("api", { ...minimalWorkload, ...args }, opts);

test("a label that the component or `labels` sets wins", async () => {
  const common = { ...commonLabels, tier: "any", "app.kubernetes.io/name": "other" };
  const run = await deploy(() => workload({ commonLabels: common, labels: { tier: "backend" } }));
  expect(run.one("Deployment").spec.template.metadata.labels).toEqual({
    "app.kubernetes.io/name": "api",
    "plimsoll/workload": "api",
    team: "risk",
    tier: "backend",
  });
});

test("a selector that shares its map with the template stays as it is, and so do claim templates", async () => {
  const labels = { app: "db" };
  const volumeClaimTemplates = [{ metadata: { name: "data", labels } }];
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels } }, volumeClaimTemplates };
  const run = await deploy(
    (opts) => new k8s.apps.v1.StatefulSet("db", { spec }, { parent: component({ commonLabels }, opts) }),
  );
  expect(run.one("StatefulSet").spec).toEqual({
    selector: { matchLabels: { app: "db" } },
    template: { metadata: { labels: { app: "db", team: "risk" } } },
    volumeClaimTemplates: [{ metadata: { name: "data", labels: { app: "db" } } }],
  });
});

test("a nested component's labels win over those of the outer one", async () => {
  const run = await deploy((opts) =>
    workload({ commonLabels }, { parent: component({ commonLabels: { team: "all", site: "paris" } }, opts) }),
  );
  expect(run.one("ServiceAccount").metadata.labels).toMatchObject({ team: "risk", site: "paris" });
});

test("it reaches a child that is created later, or whose metadata is an Output", async () => {
  const run = await deploy((opts) => {
    const parent = component({ commonLabels }, opts);
    const metadata = pulumi.output({ labels: { own: "yes" } });
    parent.urn.apply(() => new k8s.core.v1.ConfigMap("late", { metadata }, { parent }));
  });
  expect(run.one("ConfigMap").metadata).toEqual({ labels: { own: "yes", team: "risk" } });
});

test("a Helm release under the component is left alone", async () => {
  const run = await deploy(
    (opts) => new k8s.helm.v3.Release("db", { chart: "db" }, { parent: component({ commonLabels }, opts) }),
  );
  expect(run.one("Release")).not.toHaveProperty("metadata");
});

test("the user's transformations see the labels and can remove them", async () => {
  const seen = [];
  const remove = ({ type, props, opts }) => {
    if (!type.endsWith(":ServiceAccount")) return undefined;
    seen.push(props.metadata.labels.team);
    return { props: { ...props, metadata: { ...props.metadata, labels: {} } }, opts };
  };
  const run = await deploy(() => workload({ commonLabels }, { transformations: [remove] }));
  expect([seen, run.one("ServiceAccount").metadata.labels]).toEqual([["risk"], {}]);
});

test("an unknown value hides only its own key or map, and a secret stays secret", async () => {
  const args = { commonLabels: unknown(), commonAnnotations: { a: unknown(), b: "plain" } };
  const { metadata } = (await deploy(() => workload(args), { preview: true })).one("Deployment");
  expect(metadata).toEqual({
    name: "api",
    namespace: "payments",
    labels: UNKNOWN,
    annotations: { a: UNKNOWN, b: "plain" },
  });

  const secret = await deploy(() => workload({ commonAnnotations: { a: pulumi.secret("hunter2") } }));
  expect(secret.one("ServiceAccount").metadata.$secret.annotations).toEqual({ a: "hunter2" });
});

test.each([
  ["unknown", unknown, { commonAnnotations: UNKNOWN, trigger: "1" }],
  ["known", () => pulumi.output({ team: "risk" }), { team: "risk", trigger: "1" }],
])("an annotation that replaces its object stays known beside a map that is %s", async (_, map, expected) => {
  const program = (opts) => {
    const options = {
      parent: component({ commonAnnotations: map() }, opts),
      replaceOnChanges: ["metadata.annotations.trigger"],
    };
    new k8s.core.v1.PersistentVolumeClaim("data", { metadata: { annotations: { trigger: "1" } } }, options);
  };
  expect((await deploy(program, { preview: true })).one("PersistentVolumeClaim").metadata.annotations).toEqual(
    expected,
  );
});

test("only a shared object ignores later changes of its labels", async () => {
  const run = await deploy((opts) => {
    const parent = component({ commonLabels }, opts);
    new k8s.core.v1.ConfigMapPatch("shared", {}, sharedOptions(parent));
    new k8s.core.v1.ConfigMapPatch("own", {}, { parent });
  });
  expect(run.inputsOf("ConfigMapPatch shared").metadata.labels).toEqual(commonLabels);
  expect(run.declared("ConfigMapPatch shared").opts.ignoreChanges).toEqual(["metadata.labels", "metadata.annotations"]);
  expect(run.declared("ConfigMapPatch own").opts.ignoreChanges).toBeUndefined();
});

test.each([
  ["commonLabels", "plimsoll/workload"],
  ["commonLabels", "pod-security.kubernetes.io/enforce"],
  ["commonLabels", "rbac.authorization.k8s.io/aggregate-to-admin"],
  ["commonLabels", "kubernetes.io/metadata.name"],
  ["commonLabels", "job-name"],
  ["commonAnnotations", "pulumi.com/skipAwait"],
  ["commonAnnotations", "cdi.k8s.io/gpu"],
])("%s refuses %s", (argument, key) => {
  expect(codesOf(() => workload({ [argument]: { [key]: "true" } }))).toEqual([
    expect.stringMatching(`^${argument}.*${key}.*: reserved$`),
  ]);
});

test("the recommended labels are accepted", async () => {
  const run = await deploy(() => workload({ commonLabels: { "app.kubernetes.io/part-of": "shop" } }));
  expect(run.one("NetworkPolicy").metadata.labels["app.kubernetes.io/part-of"]).toBe("shop");
});
