import { HardenedWorkload } from "../../../../index";
import { fullWorkload, minimalContainer, minimalWorkload, SECRET_VALUE } from "../support/examples";
import { deploy, codesOf, unknown, UNKNOWN, valueOf, type Json } from "../support/mocks";

const workload = (args: Json = {}, options = {}) =>
  deploy((opts) => new HardenedWorkload("api", { ...minimalWorkload, ...args }, opts), options);
const serving = {
  ...minimalContainer,
  ports: [
    { name: "http", port: 8080 },
    { name: "metrics", port: 9090 },
  ],
};
const selector = { "plimsoll/workload": "api" };

test("its children's names are API", async () => {
  const always = ["Deployment api", "NetworkPolicy api", "PodDisruptionBudget api", "ServiceAccount api"];
  const onDemand = [
    "ConfigMap api.settings",
    "HorizontalPodAutoscaler api",
    "Secret api-env",
    "Secret api.keys",
    "Service api",
  ];
  expect((await workload()).children).toEqual(always);
  expect((await workload(fullWorkload)).children).toEqual([...always, ...onDemand].sort());
});

test("every selector holds the workload's name and no label of the user's", async () => {
  const run = await workload({ container: serving, labels: { version: "2" } });
  expect(run.one("Deployment").spec.selector).toEqual({ matchLabels: selector });
  expect(run.one("PodDisruptionBudget").spec.selector).toEqual({ matchLabels: selector });
  expect(run.one("NetworkPolicy").spec.podSelector).toEqual({ matchLabels: selector });
  expect(run.one("Service").spec.selector).toEqual(selector);
  expect(run.one("Deployment").spec.template.metadata.labels).toMatchObject({ ...selector, version: "2" });
});

test("pods with no certificate wait for their account and network policy, and not for the Service", async () => {
  const run = await workload({ container: serving });
  expect(await run.labels(run.declared("Deployment api").opts.dependsOn)).toEqual([
    "NetworkPolicy api",
    "ServiceAccount api",
  ]);
  expect(JSON.stringify(run.children.map(run.inputsOf))).not.toContain("skipAwait");
});

test("it has a host name only if it has ports", async () => {
  expect(await valueOf((await workload({ container: serving, name: "orders" })).result.host)).toBe(
    "orders.payments.svc",
  );
  expect((await workload()).result.host).toBeUndefined();
});

test("it runs two pods, unless an autoscaler decides", async () => {
  expect((await workload()).one("Deployment").spec.replicas).toBe(2);
  const scaled = await workload({ autoscaling: { maxReplicas: 5 } });
  expect(scaled.one("Deployment").spec).not.toHaveProperty("replicas");
  expect(scaled.one("HorizontalPodAutoscaler").spec).toMatchObject({
    scaleTargetRef: { kind: "Deployment", name: "api" },
    minReplicas: 2,
    maxReplicas: 5,
    metrics: [{ containerResource: { container: "app", name: "cpu", target: { averageUtilization: 70 } } }],
  });
});

test.each([{ replicas: 1 }, { autoscaling: { minReplicas: 1, maxReplicas: 9 } }])(
  "with %j its budget allows an eviction",
  async (args) => {
    expect((await workload(args)).one("PodDisruptionBudget").spec).toEqual({
      selector: { matchLabels: selector },
      maxUnavailable: 1,
      unhealthyPodEvictionPolicy: "AlwaysAllow",
    });
  },
);

test("the Deployment lists the fields that an old provider would drop, if it has any", async () => {
  expect((await workload()).one("Deployment").metadata.annotations).toBeUndefined();
  expect(
    (await workload(fullWorkload)).one("Deployment").metadata.annotations["plimsoll/recent-fields"].split(", "),
  ).toEqual([
    "spec.template.spec.initContainers[proxy].restartPolicy",
    "spec.template.spec.initContainers[agent].restartPolicy",
    "spec.template.spec.volumes[model].image",
  ]);
});

test("an unknown image hides nothing else of the pod", async () => {
  const run = await workload({ container: { ...minimalContainer, image: unknown() } }, { preview: true });
  const [app] = run.one("Deployment").spec.template.spec.containers;
  expect(app.image).toBe(UNKNOWN);
  expect(app.securityContext.readOnlyRootFilesystem).toBe(true);
});

describe("generated ConfigMaps and Secrets", () => {
  test("are auto-named, and the pod uses the names that they get", async () => {
    const run = await workload(fullWorkload);
    for (const { metadata } of [...run.all("Secret"), ...run.all("ConfigMap")])
      expect(metadata).not.toHaveProperty("name");
    const { containers, volumes } = run.one("Deployment").spec.template.spec;
    expect(containers[0].env[0]).toEqual({
      name: "PASSWORD",
      valueFrom: { secretKeyRef: { name: "api-env-auto", key: "app.PASSWORD" } },
    });
    expect(volumes).toContainEqual({ name: "settings", configMap: { name: "api.settings-auto" } });
    expect(volumes).toContainEqual({ name: "keys", secret: { secretName: "api.keys-auto", defaultMode: 0o440 } });
  });

  test("hold the secret arguments, which appear nowhere in clear", async () => {
    const run = await workload(fullWorkload);
    expect(run.inputsOf("Secret api.keys").stringData).toEqual({ $secret: { "signing.key": SECRET_VALUE } });
    const everything = [run.one("HardenedWorkload"), ...run.children.map(run.inputsOf)];
    expect(JSON.stringify(everything, (key, value) => (key === "$secret" ? undefined : value))).not.toContain(
      SECRET_VALUE,
    );
  });
});

describe("its network policy", () => {
  const policy = async (args: Json) => (await workload({ container: serving, ...args })).one("NetworkPolicy").spec;

  test("allows nothing but DNS by default", async () => {
    const { policyTypes, ingress, egress } = await policy({});
    expect(policyTypes).toEqual(["Ingress", "Egress"]);
    expect(ingress).toBeUndefined();
    expect(egress).toMatchObject([{ ports: [{ port: 53 }, { port: 53 }] }]);
  });

  test("opens the named ports, or else all that the workload declares", async () => {
    const { ingress } = await policy({
      allowFrom: [{ workload: "web", ports: ["http"] }, { namespace: "monitoring" }],
    });
    expect(ingress).toEqual([
      {
        from: [{ podSelector: { matchLabels: { "plimsoll/workload": "web" } } }],
        ports: [{ port: 8080, protocol: "TCP" }],
      },
      {
        from: [{ namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "monitoring" } } }],
        ports: [
          { port: 8080, protocol: "TCP" },
          { port: 9090, protocol: "TCP" },
        ],
      },
    ]);
  });

  test("reaches a workload in another namespace, and an address range", async () => {
    const { egress } = await policy({
      allowTo: [
        { workload: "ledger", namespace: "core" },
        { cidr: "192.0.2.0/24", ports: [5432] },
      ],
    });
    expect(egress.slice(1)).toEqual([
      {
        to: [
          {
            namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "core" } },
            podSelector: { matchLabels: { "plimsoll/workload": "ledger" } },
          },
        ],
      },
      { to: [{ ipBlock: { cidr: "192.0.2.0/24" } }], ports: [{ port: 5432, protocol: "TCP" }] },
    ]);
  });
});

test.each([
  [{ replicas: 3, autoscaling: { maxReplicas: 5 } }, "replicas: conflict"],
  [{ autoscaling: { minReplicas: 4, maxReplicas: 3 } }, "autoscaling.maxReplicas: conflict"],
  [{ maxUnavailable: 0 }, "maxUnavailable: out-of-range"],
  [{ labels: { "plimsoll/workload": "other" } }, 'labels["plimsoll/workload"]: reserved'],
  [{ allowFrom: [{ namespace: "web" }] }, "allowFrom: conflict"],
  [{ container: serving, allowFrom: [{}] }, "allowFrom[0]: required"],
  [{ container: serving, allowFrom: [{ podLabels: {} }] }, "allowFrom[0].podLabels: invalid-value"],
  [{ container: serving, allowFrom: [{ namespace: "web", ports: [] }] }, "allowFrom[0].ports: invalid-value"],
  [
    { container: serving, allowFrom: [{ namespace: "web", ports: ["https"] }] },
    "allowFrom[0].ports[0]: unknown-reference",
  ],
  [{ allowTo: [{ cidr: "192.0.2.0/24" }] }, "allowTo[0].ports: required"],
  [{ allowTo: [{ cidr: "192.0.2.0/24", workload: "db" }] }, "allowTo[0]: conflict"],
  [{ allowTo: [{ workload: "syslog", protocol: "UDP" }] }, "allowTo[0].ports: required"],
])("case %# is refused", (args, fault) => {
  expect(codesOf(() => new HardenedWorkload("api", { ...minimalWorkload, ...args } as Json))).toContainEqual(fault);
});
