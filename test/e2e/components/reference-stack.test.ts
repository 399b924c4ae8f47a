import { cluster, pulumiProject, scratchFolder, type Json, type Operation, type Project } from "../../support";
import { check } from "../policy-pack/helpers";
import { output, recordHistory, strayPod, succeeded, type History } from "./helpers";

const NAMESPACES = ["payments", "risk"];

describe("the reference stack on a cluster", () => {
  let project: Project;
  let up: Operation;
  let history: History;

  beforeAll(async () => {
    project = await pulumiProject({ folder: ".", cluster, pack: true });
    history = await recordHistory();
    up = succeeded(await project.up());
  });
  afterAll(() => project.destroy("--skip-preview"));

  test("goes up under the pack with no blocking finding and no warning from the API server", () => {
    expect(output(up)).toMatch(/Deployment payments-api created/);
    expect(output(up)).toMatch(/Policies:[^]*plimsoll/);
    expect(output(up)).not.toContain("[mandatory]");
    expect(up.apiWarnings()).toEqual([]);
  });

  test("runs the API behind its two sidecars, spread over zones", async () => {
    // The autoscaler, not Pulumi, brings the second pod.
    succeeded(
      await cluster.kubectl([
        "wait",
        "-n",
        "payments",
        "deployment/payments-api",
        "--for=jsonpath={.status.readyReplicas}=2",
        "--timeout=60s",
      ]),
    );
    const pods = (await cluster.get("pods", "-n", "payments", "--field-selector=status.phase=Running")).items;
    expect(new Set(pods.map(({ spec }: Json) => spec.nodeName)).size).toBe(2);
    expect(pods[0].spec).toMatchObject({
      hostUsers: false,
      initContainers: ["mutual-tls", "vault-agent"].map((name) => ({ name, restartPolicy: "Always" })),
      containers: [
        {
          resources: { requests: { cpu: "2", memory: "4Gi" }, limits: { cpu: "4", memory: "8Gi" } },
          resizePolicy: [
            { resourceName: "cpu", restartPolicy: "NotRequired" },
            { resourceName: "memory", restartPolicy: "RestartContainer" },
          ],
        },
      ],
    });
  });

  test.each(NAMESPACES)("created the policies and the Service of %s before its pods", async (namespace) => {
    const { pods, policies, services } = await history("ADDED", namespace);
    expect(Math.max(...policies, ...services)).toBeLessThan(Math.min(...pods));
  });

  test("has no invalid object, in a live check or in an export of what it runs", async () => {
    const exported = await cluster.get("all,networkpolicies,poddisruptionbudgets,configmaps", "--all-namespaces");
    const folder = scratchFolder({ "export.json": JSON.stringify(exported) });
    for (const input of [`--kubeconfig=${cluster.kubeconfig}`, "export.json"]) {
      const { summary, of } = await check(folder, [input], {});
      expect(summary.objects).toBeGreaterThan(20);
      expect(of("invalid-object")).toEqual([]);
    }
  });

  test("shows no change in a second preview, though the autoscaler has acted", async () => {
    expect(output(succeeded(await project.preview("--refresh", "--expect-no-changes")))).toContain("unchanged");
  });

  test("is destroyed completely, pods before policies, even a pod that Pulumi never knew", async () => {
    succeeded(await cluster.apply(strayPod("risk")));
    succeeded(await project.destroy("--skip-preview"));

    expect(await project.state()).toEqual([]);
    const { items: left } = await cluster.get("namespaces", "--selector=plimsoll/owner");
    expect(left.filter(({ metadata }: Json) => NAMESPACES.includes(metadata.name))).toEqual([]);

    const payments = await history("DELETED", "payments");
    expect(Math.max(...payments.pods)).toBeLessThan(Math.min(...payments.policies));
    // In "risk" the workload's own policy goes first. The namespace's two outlast the stray pod.
    const { pods, policies } = await history("DELETED", "risk");
    expect(policies.filter((revision) => revision > Math.max(...pods))).toHaveLength(2);
  });
});

test("with no cluster it renders its manifests, and destroy removes them all", async () => {
  const project = await pulumiProject({ folder: ".", pack: true });
  succeeded(await project.up("--skip-preview"));
  const names = (kind: string) =>
    project
      .rendered()
      .filter((object) => object.kind === kind)
      .map(({ metadata }) => metadata.name);
  expect(names("Namespace")).toEqual(["ai", ...NAMESPACES, "trust-prod-example-com"]);
  const ai = ["ai-chat", "ai-embed", "ai-gateway", "ai-investigator"];
  expect(names("Deployment")).toEqual([...ai, "payments-api", "fraud-scoring", "identity-signer"]);
  expect(names("StatefulSet")).toEqual(["ai-vectors"]);

  succeeded(await project.destroy("--skip-preview"));
  expect(project.rendered()).toEqual([]);
});
