import { HardenedWorkload, PodGang } from "../../../../index";
import { minimalContainer, minimalWorkload } from "../support/examples";
import { withGangs } from "../support/gpu-examples";
import { deploy, codesOf, valueOf, type Json } from "../support/mocks";

const workload = (args: Json) => new HardenedWorkload("api", { ...minimalWorkload, ...args });

test("each pod gets a claim of its own, for the application alone, and is replaced before its successor starts", async () => {
  const run = await deploy(() =>
    workload({
      gpus: { class: "h100", count: 2, align: "pcie-root" },
      sidecars: [{ ...minimalContainer, name: "agent" }],
    }),
  );
  expect(run.one("ResourceClaimTemplate").spec.spec.devices).toEqual({
    requests: [{ name: "gpus", exactly: { deviceClassName: "h100", allocationMode: "ExactCount", count: 2 } }],
    constraints: [{ matchAttribute: "resource.kubernetes.io/pcieRoot" }],
  });
  const { strategy, template } = run.one("Deployment").spec;
  expect(strategy.rollingUpdate).toEqual({ maxSurge: 0, maxUnavailable: 1 });
  expect(template.spec.resourceClaims).toEqual([{ name: "gpus", resourceClaimTemplateName: "api-gpus-auto" }]);
  expect(template.spec.containers[0].resources.claims).toEqual([{ name: "gpus" }]);
  expect(template.spec.initContainers[0].resources.claims).toBeUndefined();
  expect(template.metadata.annotations["plimsoll/host-users-reason"]).toContain("devices");
  expect(run.result.gpuClaim).toBeUndefined();
});

test("a shared claim is made once, and another workload can name it", async () => {
  const run = await deploy(() => {
    const first = workload({ gpus: { class: "l4", shared: true } });
    return new HardenedWorkload("other", { ...minimalWorkload, gpus: { claim: first.gpuClaim } });
  });
  expect(run.all("ResourceClaim")).toHaveLength(1);
  expect(run.all("PodDisruptionBudget").map(({ spec }) => spec.maxUnavailable)).toEqual(["100%", "100%"]);
  for (const { spec } of run.all("Deployment")) {
    expect(spec.template.spec.resourceClaims).toEqual([{ name: "gpus", resourceClaimName: "api-gpus-auto" }]);
    expect(spec.strategy.rollingUpdate.maxUnavailable).toBe(0);
  }
});

test.each([
  [{ replicas: 4 }, 4],
  [{ replicas: 0 }, 1],
  [{ autoscaling: { minReplicas: 3, maxReplicas: 9 } }, 3],
  [{ replicas: 4, gang: { minCount: 2 } }, 2],
])("the gang of %j needs %d", async (args, minCount) => {
  const run = await deploy(() => workload({ gang: {}, cluster: withGangs, ...args }));
  const schedulingPolicy = { gang: { minCount } };
  expect(run.one("Workload").spec).toEqual({ podGroupTemplates: [{ name: "pods", schedulingPolicy }] });
  expect(run.one("PodGroup").spec).toEqual({
    workloadRef: { workloadName: "api", templateName: "pods" },
    schedulingPolicy,
  });
  expect(run.one("Deployment").spec.template.spec.schedulingGroup).toEqual({ podGroupName: "api" });
  expect(run.one("Deployment").spec.strategy).toEqual({ type: "Recreate" });
});

test("another priority is another group", async () => {
  const nameWith = async (priorityClassName: string) => {
    const { result } = await deploy(
      () => new PodGang("job", { namespace: "risk", minCount: 2, priorityClassName, cluster: withGangs }),
    );
    return valueOf(result.podGroupName);
  };
  expect(await nameWith("high")).toBe("job.6ef7c9b1");
  expect(await nameWith("low")).not.toBe("job.6ef7c9b1");
});

test.each([
  [{ gang: {} }, "gang: unsupported-by-cluster"],
  [{ gang: {}, cluster: { ...withGangs, version: "1.36" } }, "gang: unsupported-by-cluster"],
  [{ gang: { minCount: 3 }, cluster: withGangs }, "gang.minCount: conflict"],
  [{ gang: {}, rollout: "rolling", cluster: withGangs }, "rollout: conflict"],
  [{ gpus: {} }, "gpus: required"],
  [{ gpus: { class: "h100", count: 33 } }, "gpus.count: out-of-range"],
  [{ gpus: { claim: "theirs", count: 2 } }, "gpus.count: conflict"],
  [{ gpus: { class: "flex", vendor: "intel", align: "numa-node" } }, "gpus.align: conflict"],
  [{ gpus: { class: "h100" }, cluster: { version: "1.33" } }, "gpus: unsupported-by-cluster"],
])("%j is refused", (args, fault) => expect(codesOf(() => workload(args))).toEqual([fault]));
