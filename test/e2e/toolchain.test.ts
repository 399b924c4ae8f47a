import { readdirSync } from "node:fs";
import { cluster, mustRun, program, pulumiProject, readManifests, scratchFolder, type Json } from "../support";

const deployment = (name: string, podSpec: object = {}) => `
  import * as k8s from "@pulumi/kubernetes";
  const labels = { app: "${name}" };
  const spec = { containers: [{ name: "app", image: "registry.example/app:1" }], ...${JSON.stringify(podSpec)} };
  new k8s.apps.v1.Deployment("${name}", {
    metadata: { name: "${name}" },
    spec: { replicas: 2, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });`;

describe("the shared cluster", () => {
  it("runs Kubernetes 1.37", async () => {
    const { serverVersion } = JSON.parse((await cluster.kubectl(["version", "--output=json"])).stdout);
    expect(serverVersion).toMatchObject({ major: "1", minor: "37", gitVersion: expect.stringMatching(/^v1\.37\./) });
    expect(await mustRun(await program("kube-scheduler"), ["--version"])).toContain("v1.37.");
  });

  it("has ready nodes in three zones", async () => {
    const { items } = await cluster.get("nodes");
    const zones = items.map((node: Json) => node.metadata.labels["topology.kubernetes.io/zone"]);
    expect(zones).toEqual(["zone-a", "zone-b", "zone-c"]);
    for (const node of items) {
      expect(node.status.conditions).toContainEqual(expect.objectContaining({ type: "Ready", status: "True" }));
    }
  });

  it("enforces RBAC", async () => {
    const { exitCode, stderr } = await cluster.kubectl(["get", "secrets", "--as=stranger"]);
    expect(exitCode).toBe(1);
    expect(stderr).toContain("Forbidden");
  });
});

describe("pulumi with a cluster", () => {
  it("waits for a Deployment's pods, draws no warning, and destroys it", async () => {
    const project = await pulumiProject({ cluster, files: { "index.ts": deployment("awaited") } });
    const up = await project.up();
    expect(up).toMatchObject({ exitCode: 0, output: expect.stringContaining("Deployment initialization complete") });
    expect(up.apiWarnings()).toEqual([]);
    expect((await cluster.get("deployment", "awaited")).status.readyReplicas).toBe(2);

    expect(await project.destroy()).toSucceed();
    await expect(cluster.get("deployment", "awaited")).rejects.toThrow("NotFound");
    expect(await project.state()).toEqual([]);
  });

  it("reports an API-server warning that Pulumi itself does not show", async () => {
    const files = { "index.ts": deployment("warned", { nodeSelector: { "beta.kubernetes.io/os": "linux" } }) };
    const project = await pulumiProject({ cluster, files });
    const up = await project.up();
    expect(up).toMatchObject({ exitCode: 0, output: expect.not.stringContaining("deprecated") });
    expect(up.apiWarnings()).toEqual([expect.stringContaining("[beta.kubernetes.io/os]: deprecated since v1.14")]);
    expect(await project.destroy()).toSucceed();
  });
});

describe("pulumi with no cluster", () => {
  it("keeps the fields that an older provider drops", async () => {
    const podCertificate = { signerName: "example.com/signer", keyType: "ED25519", credentialBundlePath: "bundle.pem" };
    const newFields = {
      volumes: [{ name: "identity", projected: { sources: [{ podCertificate }] } }],
      schedulingGroup: { podGroupName: "gang" },
    };
    const project = await pulumiProject({ files: { "index.ts": deployment("new-fields", newFields) } });
    expect(await project.up()).toSucceed();
    expect(project.rendered()).toMatchObject([{ spec: { template: { spec: newFields } } }]);
  });

  it("passes config, secrets and environment to the program, and writes nothing beside it", async () => {
    const project = await pulumiProject({
      config: { "test:size": { replicas: 3 } },
      secrets: { "test:password": "correct horse" },
      env: { GREETING: "ahoy" },
      files: {
        "index.ts": `
          import { Config } from "@pulumi/pulumi";
          export const size = new Config().requireObject("size");
          export const password = new Config().requireSecret("password");
          export const greeting = process.env.GREETING;
          export const library = require("plimsoll/package.json").name;`,
      },
    });
    const before = readdirSync(project.folder);
    expect(await project.up()).toSucceed();
    expect(await project.outputs()).toEqual({
      size: { replicas: 3 },
      password: "correct horse",
      greeting: "ahoy",
      library: "plimsoll",
    });
    expect(JSON.stringify(await project.state())).not.toContain("correct horse");
    expect(readdirSync(project.folder)).toEqual(before);
  });

  it("shows a program's error and fails", async () => {
    const project = await pulumiProject({ files: { "index.ts": `throw new Error("all hands");` } });
    const { exitCode, output } = await project.preview();
    expect(exitCode).not.toBe(0);
    expect(output).toContain("all hands");
  });

  it("runs a YAML program", async () => {
    const project = await pulumiProject({
      files: {
        "Pulumi.yaml": "name: test\nruntime: yaml\nresources: { crew: { type: kubernetes:core/v1:Namespace } }",
      },
    });
    expect(await project.up()).toSucceed();
    expect(project.rendered()).toMatchObject([{ kind: "Namespace" }]);
  });

  it("gives a policy pack the stack's config, and lets it refuse", async () => {
    const project = await pulumiProject({
      config: { "test:motto": "none shall pass" },
      pack: "pack",
      files: {
        "index.ts": deployment("refused"),
        "pack/PulumiPolicy.yaml": "runtime: nodejs\n",
        "pack/package.json": JSON.stringify({ version: "1.0.0" }),
        "pack/index.js": `
          const motto = new (require("@pulumi/pulumi").Config)().require("motto");
          const validateResource = (_, report) => report(motto);
          new (require("@pulumi/policy").PolicyPack)("gate", {
            policies: [{ name: "gate", description: "Refuses all.", enforcementLevel: "mandatory", validateResource }],
          });`,
      },
    });
    const { exitCode, output } = await project.preview();
    expect(exitCode).not.toBe(0);
    expect(output).toContain("none shall pass");
  });

  it("renders through an explicit provider too", async () => {
    const folder = scratchFolder();
    const project = await pulumiProject({
      config: { "pulumi:disable-default-providers": ["*"] },
      files: {
        "index.ts": `
          import * as k8s from "@pulumi/kubernetes";
          const provider = new k8s.Provider("files", { kubeconfig: "", renderYamlToDirectory: ${JSON.stringify(folder)} });
          new k8s.core.v1.Namespace("crew", {}, { provider });`,
      },
    });
    expect(await project.up()).toSucceed();
    expect(readManifests(folder)).toMatchObject([{ kind: "Namespace" }]);
  });
});
