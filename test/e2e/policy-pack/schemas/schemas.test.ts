import { discover, pathOf } from "../../../../lib/client/discovery";
import { cluster, pulumiProject, scratchFolder } from "../../../support";
import { Admin } from "../../../support/admin";
import { until } from "../../../support/until";
import {
  ALL_FIELDS,
  definition,
  SPECS,
  struct,
  versionWith,
  widget,
} from "../../../unit/policy-pack/support/definitions";
import { check } from "../helpers";
import { confirmRequiredFields } from "./required-fields";

const NAMESPACE = "schemas";
const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const WIDGETS = `/apis/example.com/v1/namespaces/${NAMESPACE}/widgets`;

const admin = new Admin(cluster.folder);

/** The API server's reason for refusing an object, or undefined if it accepts it. */
const refusalOf = (collection, object) =>
  admin.create(`${collection}?dryRun=All&fieldValidation=Strict`, object).then(
    () => undefined,
    (error) => (error.status === undefined ? Promise.reject(error) : error.reason),
  );

beforeAll(async () => {
  await admin.create("/api/v1/namespaces", { metadata: { name: NAMESPACE } });
  await until(() => admin.get(`/api/v1/namespaces/${NAMESPACE}/serviceaccounts/default`));
});
afterAll(() => admin.delete(`/api/v1/namespaces/${NAMESPACE}`));

test("the API server objects to the absence of every field that our schemas require, wherever it is", async () => {
  const { resources } = await discover({ get: (path, headers) => admin.call("GET", path, undefined, headers) });
  const results = [];
  for (const resource of resources) {
    const refusal = (object) => refusalOf(pathOf(resource, NAMESPACE), object);
    results.push(...(await confirmRequiredFields(resource, refusal)));
  }
  expect(results.length).toBeGreaterThan(1000);
  expect(results.filter(({ isConfirmed }) => !isConfirmed)).toEqual([]);
});

describe("custom resources", () => {
  const widgets = SPECS.map(({ spec }, index) => ({
    ...widget(spec),
    metadata: { name: `w${index}`, namespace: NAMESPACE },
  }));
  const crd = definition([versionWith(ALL_FIELDS)]);

  beforeAll(async () => {
    await admin.create(DEFINITIONS, crd);
    await until(() => admin.get(WIDGETS));
  });
  afterAll(() => admin.delete(`${DEFINITIONS}/${crd.metadata.name}`));

  test("are blocked exactly when the API server refuses them, by the definition in the cluster", async () => {
    const refused = [];
    for (const one of widgets) if (await refusalOf(WIDGETS, one)) refused.push(one.metadata.name);
    expect(refused).toEqual(
      widgets.filter((_one, index) => SPECS[index].isRefused).map(({ metadata }) => metadata.name),
    );

    const folder = scratchFolder({ "widgets.json": JSON.stringify(widgets) });
    const { of } = await check(folder, [".", `--kubeconfig=${cluster.kubeconfig}`, `--namespace=${NAMESPACE}`], {});
    const blocked = of("invalid-object").flatMap(({ level, name }) => (level === "mandatory" ? name : []));
    expect([...new Set(blocked)]).toEqual(refused);
  });
});

test("a preview blocks what is invalid, and nothing that is unknown, secret, unnamed or a patch", async () => {
  const sized = definition([versionWith(struct({ size: { type: "integer" } }))], "Gadget");
  const project = await pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "plimsoll.yaml": 'target: "1.37"\n',
      "index.js": `const k8s = require("@pulumi/kubernetes");
const { secret } = require("@pulumi/pulumi");
const first = new k8s.core.v1.Secret("first", { stringData: { token: secret("hunter2") } });
const late = (value) => first.id.apply(() => value);
const pod = (name, fields) => new k8s.core.v1.Pod(name, { spec: { containers: [{ name: "app", image: "a:1", ...fields }] } });
const gadget = (name, spec) => new k8s.apiextensions.CustomResource(name, { apiVersion: "example.com/v1", kind: "Gadget", spec });
pod("unknown", { name: late("app"), ports: late([]), resources: { limits: { cpu: late("1") } } });
pod("refused", { ports: [{ containerPort: 70000 }] });
gadget("unknown", { size: late(1) });
gadget("text", { size: secret("hunter2") });
new k8s.apiextensions.v1.CustomResourceDefinition("gadgets", ${JSON.stringify(sized)});
new k8s.apps.v1.DeploymentPatch("patch", { metadata: { name: "api" }, spec: { replicas: 2 } });`,
    },
    pack: true,
  });
  const { output } = await project.preview();
  expect(output.match(/\[invalid-object\].*/g).sort()).toEqual([
    expect.stringContaining("spec.containers[0].ports[0].containerPort: "),
    expect.stringContaining("spec.size: This must be an integer"),
  ]);
  expect(output).not.toContain("hunter2");
});
