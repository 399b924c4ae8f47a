// The examples of composition in stacks/, on the real API server and scheduler.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { h100, NVIDIA, slice } from "../../unit/support/gpu-fleet";
import { pulumiProject, scratchFolder, startCluster } from "../../support";

// This file has its own cluster, because it destroys nothing that it deploys.
let cluster;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster.stop());

test("a team's stack runs a pod with the platform stack's namespace, GPU and identity", async () => {
  expect(await cluster.apply(slice("node-1", NVIDIA, [h100("gpu-0")]))).toSucceed();
  const home = scratchFolder();
  const platform = await pulumiProject({ folder: "stacks/platform", cluster, pack: true, home });
  expect(await platform.up("--skip-preview")).toSucceed();

  const team = await pulumiProject({
    ...{ folder: "stacks/team", cluster, pack: true },
    config: { "plimsoll-team:platformStack": "organization/plimsoll-platform/test" },
    env: { PULUMI_BACKEND_URL: pathToFileURL(join(home, "backend")).href },
  });
  const up = await team.up();
  expect(up).toSucceed();
  expect(up.apiWarnings()).toEqual([]);
  expect(await team.outputs()).toEqual({ host: "forecasts.research.svc" });

  const [pod] = (await cluster.get("pods", "--namespace=research")).items;
  expect(JSON.stringify(pod.spec.volumes)).toContain('"signerName":"prod.example.com/spiffe"');
  const [claim] = (await cluster.get("resourceclaims", "--namespace=research")).items;
  expect(claim.status.allocation.devices.results).toMatchObject([{ pool: "node-1", device: "gpu-0" }]);
});

test("the stack for a managed cluster goes by its own provider and facts, and its transform is applied", async () => {
  const project = await pulumiProject({
    ...{ folder: "stacks/managed", cluster, pack: true },
    config: { "pulumi:disable-default-providers": ["*"] },
    secrets: { "plimsoll-managed:kubeconfig": readFileSync(cluster.kubeconfig, "utf8") },
  });
  expect(await project.up("--skip-preview")).toSucceed();
  const get = (kind: string) => cluster.get(kind, "renderer", "--namespace=statements");
  expect((await get("service")).spec.trafficDistribution).toBe("PreferSameZone");
  const { spec } = (await get("deployment")).spec.template;
  expect(spec.hostUsers).not.toBe(false);
  expect(spec.containers[0].image).toBe("registry.example.com/mirror/images.example.net/statements/renderer:3.0.2");
});
