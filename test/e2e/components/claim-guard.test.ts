import { join } from "node:path";
import { checkout, cluster, pulumiProject, startCluster, writeFiles, type Operation } from "../../support";
import { files } from "../../support/control-plane/options";
import { until } from "../../support/until";

const OWNED = { owner: "team", businessService: "ledger", criticality: "critical", dataClassification: "restricted" };
const CLAIM = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const NO_WAIT = { "pulumi.com/skipAwait": "true" };

const PROGRAM = `const { RegulatedNamespace } = require("plimsoll");
for (const [name, args] of Object.entries(require("./namespaces.json"))) new RegulatedNamespace(name, args);
`;

async function stackOf(namespaces: object, { on = cluster, config = {} } = {}) {
  const project = await pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "index.js": PROGRAM,
    },
    cluster: on,
    config,
  });
  const declare = (declared: object, ...flags: string[]) => {
    writeFiles(project.folder, { "namespaces.json": JSON.stringify(declared) });
    return project.up("--skip-preview", ...flags);
  };
  expect(await declare(namespaces)).toSucceed();
  return { ...project, declare };
}

const addClaims = (namespace: string, ...names: string[]) => addClaimsOn(cluster, namespace, names);

async function addClaimsOn(on: typeof cluster, namespace: string, names: string[]): Promise<void> {
  const items = names.map((name) => ({
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name, namespace },
    spec: CLAIM,
  }));
  expect(await on.apply({ apiVersion: "v1", kind: "List", items })).toSucceed();
  // The API server takes up a new policy, and a new claim, after a moment.
  await until(
    async () => {
      const { stderr } = await on.kubectl(["delete", "namespace", namespace, "--dry-run=server"]);
      expect(stderr).toContain("would go with this namespace");
    },
    { seconds: 20 },
  );
}

const namesOf = async (kinds: string, namespace: string) =>
  (await cluster.get(kinds, "--namespace", namespace)).items.map(({ metadata }) => metadata.name);
const exists = async (namespace: string) => (await cluster.kubectl(["get", "namespace", namespace])).exitCode === 0;

async function expectRefusal({ exitCode, output }: Operation, namespace: string, claims: string[]): Promise<void> {
  const [, named = ""] = new RegExp(`would go with this namespace, ${namespace}: (.*?)\\. `).exec(output) ?? [];
  expect({ named: named.split(", ").sort(), output }).toMatchObject({ named: claims });
  expect(exitCode).not.toBe(0);
  expect((await cluster.get("namespace", namespace)).status.phase).toBe("Active");
  expect(await namesOf("pvc,networkpolicies,quota,limits", namespace)).toEqual([
    ...claims,
    "allow-dns",
    "default-deny",
    "quota",
    "container-defaults",
  ]);
}

test("a plain destroy of a YAML program names others' claims, and goes ahead when the namespace is annotated", async () => {
  const resources = {
    books: { type: "plimsoll:RegulatedNamespace", properties: { ...OWNED, access: { viewers: ["audit"] } } },
    own: {
      type: "kubernetes:core/v1:PersistentVolumeClaim",
      properties: { metadata: { name: "own", namespace: "${books.name}", annotations: NO_WAIT }, spec: CLAIM },
    },
  };
  const plugins = { providers: [{ name: "plimsoll", path: checkout }] };
  const program = { name: "test", runtime: "yaml", plugins, resources };
  const project = await pulumiProject({ files: { "Pulumi.yaml": JSON.stringify(program) }, cluster });
  expect(await project.up("--skip-preview")).toSucceed();
  await addClaims("books", "data-0", "data-1", "data-2");

  const refused = await project.destroy("--skip-preview", "--continue-on-error");
  await expectRefusal(refused, "books", ["data-0", "data-1", "data-2"]);
  expect(await namesOf("rolebindings", "books")).toEqual(["plimsoll:viewers"]);
  // Pulumi still knows all that is there.
  expect(await project.up("--skip-preview")).toSucceed();

  const [command] = /(?<=kubectl )annotate \S+ \S+ \S+=true/.exec(refused.output)!;
  expect(await cluster.kubectl(command.split(" "))).toSucceed();
  expect(await project.destroy("--skip-preview")).toSucceed();
  expect(await exists("books")).toBe(false);
});

test("removing the component is refused, unless its namespace is empty or retained", async () => {
  const stack = await stackOf({ cards: OWNED, vacant: OWNED });
  await addClaims("cards", "data");

  expect(await stack.declare({ cards: OWNED })).toSucceed();
  expect(await exists("vacant")).toBe(false);
  await expectRefusal(await stack.declare({}), "cards", ["data"]);

  expect(await stack.declare({ cards: { ...OWNED, retain: true } })).toSucceed();
  expect(await stack.destroy("--skip-preview")).toSucceed();
  expect(await namesOf("pvc", "cards")).toEqual(["data"]);
});

test("a new name or a replacement keeps the old namespace until its claims are gone", async () => {
  const stack = await stackOf({ loans: OWNED });
  await addClaims("loans", "data");
  const earlier = join(stack.folder, "earlier.json");
  expect(await stack.pulumi("stack", "export", "--file", earlier)).toSucceed();
  const renamed = { loans: { ...OWNED, name: "lending" } };
  await expectRefusal(await stack.declare(renamed), "loans", ["data"]);

  expect(await stack.pulumi("stack", "import", "--file", earlier)).toSucceed();
  expect(await stack.declare({ loans: OWNED }, "--refresh")).toSucceed();

  expect(await cluster.kubectl(["delete", "pvc", "data", "--namespace=loans"])).toSucceed();
  expect(await stack.declare({ loans: { ...OWNED, name: "credit" } })).toSucceed();
  expect([await exists("loans"), await exists("credit")]).toEqual([false, true]);

  // A forced replacement creates the namespace again before it deletes the old one, which the harness reports.
  await addClaims("credit", "data");
  const { urn } = (await stack.state()).find(({ type }) => type === "kubernetes:core/v1:Namespace");
  const replaced = stack.declare({ loans: { ...OWNED, name: "credit" } }, "--replace", urn);
  expect(await replaced.then(({ output }) => output, String)).toMatch(/namespace, credit: data|already exists/);
  expect(await namesOf("pvc,networkpolicies", "credit")).toEqual(["data", "allow-dns", "default-deny"]);
});

test("with no version stated, it deploys and guards on a cluster that has no mutating policies", async () => {
  const older = await startCluster({
    nodeZones: [],
    apiServerFlags: [
      "--feature-gates=MutatingAdmissionPolicy=false",
      "--runtime-config=admissionregistration.k8s.io/v1/mutatingadmissionpolicies=false,admissionregistration.k8s.io/v1/mutatingadmissionpolicybindings=false",
    ],
  });
  try {
    expect((await older.kubectl(["get", "mutatingadmissionpolicies"])).stderr).toContain("have a resource type");
    const stack = await stackOf({ bonds: OWNED }, { on: older });
    await addClaimsOn(older, "bonds", ["data"]);
    expect((await stack.destroy("--skip-preview")).output).toContain("would go with this namespace, bonds: data, and");
  } finally {
    await older.stop();
  }
});

test("someone who may not write admission policies uses those that another stack installed", async () => {
  await stackOf({ first: OWNED });
  const kinds = "namespaces,configmaps,resourcequotas,limitranges,networkpolicies.networking.k8s.io";
  const rbac = (...args: string[]) => cluster.kubectl(["create", ...args]);
  expect(await rbac("clusterrole", "tenancy", "--verb=*", `--resource=${kinds}`)).toSucceed();
  expect(await rbac("clusterrolebinding", "tenancy", "--clusterrole=tenancy", "--group=risk-officers")).toSucceed();
  try {
    const config = { "kubernetes:kubeconfig": join(cluster.folder, files.officerKubeconfig) };
    const stack = await stackOf({ funds: { ...OWNED, installClaimGuard: false } }, { config });
    await addClaims("funds", "data");
    await expectRefusal(await stack.destroy("--skip-preview"), "funds", ["data"]);
    expect((await stack.declare({ funds: OWNED })).output).toContain('"officer" cannot patch');
  } finally {
    await cluster.kubectl(["delete", "clusterrolebinding,clusterrole", "tenancy"]);
  }
});
