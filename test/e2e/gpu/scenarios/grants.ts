import { NVIDIA } from "../../../unit/support/gpu-fleet";
import { until } from "../../../support/until";
import { claim, DRA, pod, whyPending, type GpuFixture } from "../fixture";

const of = (deviceClassName: string, more = {}) => ({ exactly: { deviceClassName, ...more } });
const limited = (name: string, count = 1) => ({ resources: { limits: { [name]: count } } });
const claiming = { resourceClaims: [{ name: "it", resourceClaimName: "it" }] };

const asClaim = (request: object) => [`${DRA}/namespaces/*/resourceclaims`, claim("it", request)] as const;
const asTemplate = (request: object) =>
  [
    `${DRA}/namespaces/*/resourceclaimtemplates`,
    { metadata: { name: "it" }, spec: { spec: claim("it", request).spec } },
  ] as const;
const asPod = (spec: object, container = {}) => ["/api/v1/namespaces/*/pods", pod("it", spec, container)] as const;

function asDeployment(spec: object, container = {}) {
  const template = pod("it", spec, container);
  const deployment = {
    metadata: { name: "it" },
    spec: { selector: { matchLabels: template.metadata.labels }, template },
  };
  return ["/apis/apps/v1/namespaces/*/deployments", deployment] as const;
}

function asCronJob(container: object) {
  const template = pod("it", { restartPolicy: "Never" }, container);
  const cronJob = { metadata: { name: "it" }, spec: { schedule: "@daily", jobTemplate: { spec: { template } } } };
  return ["/apis/batch/v1/namespaces/*/cronjobs", cronJob] as const;
}

export function grants(fixture: GpuFixture) {
  const send = (namespace: string, [path, object]: readonly [string, object], query = "?dryRun=All") =>
    fixture.api.create(path.replace("*", namespace) + query, object);

  beforeAll(async () => {
    // So that nothing but our policy stands in the way.
    const labels = {
      "resource.kubernetes.io/admin-access": "true",
      "pod-security.kubernetes.io/enforce": "privileged",
    };
    await fixture.api.patch("/api/v1/namespaces/fraud", { metadata: { labels } });
    for (const name of ["urgent", "gpu-high.another"]) {
      await fixture.api.create("/apis/scheduling.k8s.io/v1/priorityclasses", { metadata: { name }, value: 1001 });
    }
    await until(() => expect(send("stranger", asClaim(of("h100")))).rejects.toThrow());
  });

  test("the claim over quota is refused", async () => {
    await send("fraud", asClaim(of("h100", { count: 4 })), "");
    const [path] = asClaim({});
    await expect(send("fraud", [path, claim("more", of("h100", { count: 2 }))])).rejects.toThrow(
      "exceeded quota: gpu-h100",
    );
    await expect(send("fraud", [path, claim("all", of("h100", { allocationMode: "All" }))])).rejects.toThrow(
      "exceeded quota",
    );
    await expect(send("fraud", asPod({}, limited("example.com/h100", 2)))).rejects.toThrow("exceeded quota: gpu-h100");
    await send("fraud", [path, claim("last", of("h100"))]);
    await fixture.clear("fraud");
    await until(() => send("fraud", asClaim(of("h100", { count: 5 }))));
  });

  const second = (deviceClassName: string) => ({
    firstAvailable: [
      { name: "a", deviceClassName: "h100" },
      { name: "b", deviceClassName },
    ],
  });
  const [sidecar] = pod("it", {}, { name: "first", ...limited("nvidia.com/gpu") }).spec.containers;
  const annotated = { ...pod("it"), metadata: { name: "it", annotations: { "cdi.k8s.io/all": "nvidia.com/gpu=all" } } };
  const fromElsewhere = { configMapKeyRef: { name: "any", key: "any" } };

  test.each([
    [
      "a class with no grant",
      asClaim(of("large")),
      "No GpuQuota grants this namespace that device class. It may use flex, h100, cards.",
    ],
    ["that class in a template", asTemplate(of("large")), "No GpuQuota grants"],
    ["that class as a second choice", asClaim(second("large")), "No GpuQuota grants"],
    ["the stock class", asClaim(of(NVIDIA)), "stock class"],
    ["the stock class as a second choice in a template", asTemplate(second(NVIDIA)), "stock class"],
    ["admin access", asClaim(of("h100", { adminAccess: true })), "Admin access"],
    ["tolerating every taint", asClaim(of("h100", { tolerations: [{ operator: "Exists" }] })), "quarantine"],
    [
      "tolerating a quarantine",
      asClaim(of("h100", { tolerations: [{ key: "plimsoll/quarantine", operator: "Exists" }] })),
      "quarantine",
    ],
    ["the vendor's extended resource", asPod({}, limited("nvidia.com/gpu")), "That extended resource"],
    ["a MIG resource", asPod({}, limited("nvidia.com/mig-1g.10gb")), "That extended resource"],
    ["Intel's resource", asPod({}, limited("gpu.intel.com/i915")), "That extended resource"],
    [
      "a class's implicit resource",
      asPod({}, limited("deviceclass.resource.kubernetes.io/large")),
      "That extended resource",
    ],
    [
      "that as a request alone",
      asPod({}, { resources: { requests: { "deviceclass.resource.kubernetes.io/h100": 1 } } }),
      "That extended",
    ],
    ["the resource in an init container", asPod({ initContainers: [sidecar] }), "That extended resource"],
    ["the resource in a Deployment", asDeployment({}, limited("amd.com/gpu")), "That extended resource"],
    ["the resource in a CronJob", asCronJob(limited("nvidia.com/gpu")), "That extended resource"],
    ["a priority above the tier", asPod({ ...claiming, priorityClassName: "urgent" }), "granted the tier standard"],
    [
      "that priority with the granted resource",
      asPod({ priorityClassName: "urgent" }, limited("example.com/h100")),
      "the tier",
    ],
    ["a higher tier in a Deployment", asDeployment({ ...claiming, priorityClassName: "gpu-high.another" }), "the tier"],
    ["NVIDIA's variable", asPod({}, { env: [{ name: "NVIDIA_VISIBLE_DEVICES", value: "all" }] }), "has not claimed"],
    [
      "that variable from elsewhere",
      asPod({}, { env: [{ name: "NVIDIA_VISIBLE_DEVICES", valueFrom: fromElsewhere }] }),
      "has not claimed",
    ],
    ["a CDI annotation", [asPod({})[0], annotated] as const, "cdi.k8s.io"],
    ["a privileged container", asPod({}, { securityContext: { privileged: true } }), "A privileged container"],
    ["the host's devices", asPod({ volumes: [{ name: "dev", hostPath: { path: "/dev" } }] }), "hostPath"],
  ])("%s is refused", (_, request, why) => expect(send("fraud", request)).rejects.toThrow(why));

  test.each([
    ["a granted class", asTemplate(of("h100", { tolerations: [{ key: "example.com/warm", operator: "Exists" }] }))],
    ["another kind of device", asClaim(of("cards"))],
    ["a network card's resource", asPod({}, limited("nvidia.com/hostdev"))],
    [
      "no GPU, spelt out",
      asPod({}, { ...limited("nvidia.com/gpu", 0), env: [{ name: "NVIDIA_VISIBLE_DEVICES", value: "void" }] }),
    ],
    ["a high priority with no GPU", asPod({ priorityClassName: "urgent" })],
    ["the tier's own priority", asDeployment({ ...claiming, priorityClassName: "gpu-standard.fraud" })],
    ["a CronJob", asCronJob({})],
  ])("%s is let through", async (_, request) =>
    expect(await send("fraud", request)).toHaveProperty("metadata.name", "it"),
  );

  test("a granted extended resource gets a device of its class", async () => {
    await send("fraud", asPod({}, limited("example.com/h100")), "");
    const devices = await until(async () => fixture.devicesOf((await fixture.pods("fraud", "it"))[0]));
    await fixture.clear("fraud");
    expect(devices).toEqual([expect.stringMatching(/^node-1\/gpu-/)]);
  });

  test("a running pod can be labelled, but not given a CDI annotation", async () => {
    await send("fraud", asPod({}), "");
    const change = (metadata: object) => fixture.api.patch("/api/v1/namespaces/fraud/pods/it", { metadata });
    await change({ labels: { tier: "gold" }, annotations: { note: "any" } });
    await expect(change({ annotations: annotated.metadata.annotations })).rejects.toThrow("cdi.k8s.io");
    await fixture.clear("fraud");
  });

  test("a granted class is not given for an extended resource that its grant leaves out", async () => {
    await send("fraud", asPod({}, limited("example.com/flex")), "");
    await until(async () =>
      expect(whyPending((await fixture.pods("fraud", "it"))[0])).toContain("That extended resource"),
    );
    await fixture.clear("fraud");
  });

  test("the fence refuses a namespace with no GpuQuota, even the claim that the scheduler makes for it", async () => {
    await expect(send("stranger", asClaim(of("h100")))).rejects.toThrow("It may use none.");
    await expect(send("stranger", asPod({}, limited("nvidia.com/gpu")))).rejects.toThrow("That extended resource");
    await send("stranger", asPod({}, { securityContext: { privileged: true } }));

    await send("stranger", asPod({}, limited("example.com/h100")), "");
    await until(async () =>
      expect(whyPending((await fixture.pods("stranger", "it"))[0])).toContain("No GpuQuota grants"),
    );
    await fixture.clear("stranger");
  });

  test("in audit mode a way around is recorded, and the counts still hold", async () => {
    await send("trial", asTemplate(of(NVIDIA)), "");
    const failures = fixture.auditLog.flatMap(({ annotations }) =>
      JSON.parse(annotations?.["validation.policy.admission.k8s.io/validation_failure"] ?? "[]"),
    );
    expect(failures).toEqual([
      expect.objectContaining({ policy: "trial.gpu-quota.plimsoll", message: expect.stringContaining("stock class") }),
    ]);
    await expect(send("trial", asClaim(of("l4", { count: 2 })))).rejects.toThrow("exceeded quota: gpu-l4");
  });
}
