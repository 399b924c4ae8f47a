import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minimalContainer } from "../../unit/components/support/examples";
import { cluster, program, pulumiProject, scratchFolder } from "../../support";
import { output, succeeded } from "./helpers";

const NAMESPACE = "old-provider";
const DROPPED =
  "The Pulumi Kubernetes provider is too old: it drops spec.template.spec.initContainers[agent].restartPolicy";

let pulumiYaml: string;

/**
 * A copy of the real provider that does not know native sidecars or pod certificates, like one built before Kubernetes 1.28:
 * in its compiled-in types those fields have other names. Its version number is unchanged.
 */
beforeAll(async () => {
  const binary = readFileSync(await program("pulumi-resource-kubernetes"));
  for (const tag of ['restartPolicy,omitempty" protobuf:"bytes,24,', 'podCertificate,omitempty" protobuf:"bytes,6,']) {
    const at = binary.indexOf(`json:"${tag}`);
    expect(at).toBeGreaterThan(0);
    binary.write('json:"unknown', at);
  }

  const folder = scratchFolder();
  writeFileSync(join(folder, "pulumi-resource-kubernetes"), binary, { mode: 0o755 });
  pulumiYaml = JSON.stringify({
    name: "test",
    runtime: "nodejs",
    plugins: { providers: [{ name: "kubernetes", path: folder }] },
  });
  succeeded(await cluster.kubectl(["create", "namespace", NAMESPACE]));
});
afterAll(() => cluster.kubectl(["delete", "namespace", NAMESPACE, "--wait=false"]));

const workload = (rest: string, opts = "{}") => `
  import * as pulumi from "@pulumi/pulumi";
  import { HardenedWorkload } from "plimsoll";
  const container = ${JSON.stringify(minimalContainer)};
  const agent = { ...container, name: "agent" };
  new HardenedWorkload("api", { namespace: "${NAMESPACE}", container, ${rest} }, ${opts});
`;

test("preview names the dropped fields and the fix, even with no cluster and a secret in the pod", async () => {
  const source = workload(
    `sidecars: [agent], trustDomain: "example.com", podAnnotations: { note: pulumi.secret("hunter2") }`,
  );
  const project = await pulumiProject({ files: { "Pulumi.yaml": pulumiYaml, "index.ts": source } });
  const preview = await project.preview();
  expect(preview.exitCode).not.toBe(0);
  expect(output(preview)).toContain(DROPPED);
  expect(output(preview)).toContain(
    "and spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate,",
  );
  expect(output(preview)).toContain("built for Kubernetes 1.34 or later. Upgrade @pulumi/kubernetes");
  expect(output(preview)).not.toContain("hunter2");
});

test("it serves a pod that needs nothing recent, and then the update that does is never sent", async () => {
  const source = workload(`[new pulumi.Config().require("list")]: [agent]`);
  const files = { "Pulumi.yaml": pulumiYaml, "index.ts": source };
  const project = await pulumiProject({ files, cluster, config: { "test:list": "initContainers" } });
  succeeded(await project.up("--skip-preview"));

  await project.setConfig({ "test:list": "sidecars" });
  const up = await project.up("--skip-preview");
  expect(up.exitCode).not.toBe(0);
  expect(output(up)).toContain(DROPPED);
  expect((await cluster.get("deployment", "api", "-n", NAMESPACE)).metadata.generation).toBe(1);
});

test("a transform that removes or replaces fields raises no alarm with a current provider", async () => {
  const transform = `({ type, props, opts }) => {
    if (!type.endsWith(":Deployment")) return undefined;
    const pod = props.spec.template.spec;
    delete pod.securityContext.runAsUser;
    pod.initContainers = [{ name: "injected", image: "example.com/injected:1" }, pod.initContainers[1]];
    pod.volumes = pod.volumes.map(({ name }) => ({ name, emptyDir: {} }));
    return { props, opts };
  }`;
  const args = `sidecars: [{ ...container, name: "removed" }, { ...agent, mounts: [{ volume: "model", path: "/model" }] }],
    volumes: { model: { image: "example.com/model:1" } }`;
  const project = await pulumiProject({ files: { "index.ts": workload(args, `{ transforms: [${transform}] }`) } });
  succeeded(await project.up("--skip-preview"));

  const { spec } = project.rendered().find(({ kind }) => kind === "Deployment").spec.template;
  expect(spec.initContainers).toMatchObject([{ name: "injected" }, { name: "agent", restartPolicy: "Always" }]);
});
