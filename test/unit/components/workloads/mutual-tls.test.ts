import { HardenedWorkload } from "../../../../index";
import { minimalContainer, minimalWorkload, mutualTlsWorkload } from "../support/examples";
import { deploy, codesOf, unknown, UNKNOWN, type Json } from "../support/mocks";

const withApp = (fields: Json) => ({ container: { ...minimalContainer, ...fields } });
const http = { name: "http", port: 8080 };
const identified = { ...minimalWorkload, ...withApp({ ports: [http] }), trustDomain: "prod.example.com" };
const called = { callers: [{ workload: "web" }] };
const named = (name: string, fields = {}) => ({ ...minimalContainer, name, ...fields });

async function workload(args: Json = {}, options = {}) {
  const run = await deploy((opts) => new HardenedWorkload("api", { ...identified, ...args }, opts), options);
  const pod = run.one("Deployment").spec.template.spec;
  return { ...run, pod, app: pod.containers[0], sidecar: pod.initContainers?.[0] };
}

describe("with a trustDomain alone", () => {
  test("every container mounts the certificate and the bundles, whole, and there is no sidecar of ours", async () => {
    const { pod, children } = await workload({ sidecars: [named("agent")], initContainers: [named("migrate")] });
    expect(pod.volumes.at(-1)).toEqual({
      name: "plimsoll-identity",
      projected: {
        defaultMode: 0o440,
        sources: [
          {
            podCertificate: {
              signerName: "prod.example.com/spiffe",
              keyType: "ECDSAP256",
              credentialBundlePath: "credentials.pem",
            },
          },
          {
            clusterTrustBundle: { signerName: "prod.example.com/spiffe", labelSelector: {}, path: "trust-bundle.pem" },
          },
        ],
      },
    });
    const containers = [...pod.initContainers, ...pod.containers];
    expect(containers.map(({ name }) => name)).toEqual(["agent", "migrate", "app"]);
    for (const { volumeMounts } of containers) {
      expect(volumeMounts).toContainEqual({
        name: "plimsoll-identity",
        mountPath: "/var/run/secrets/plimsoll",
        readOnly: true,
      });
    }
    expect(children).not.toContain("ConfigMap api.mutual-tls");
  });

  test("the pods wait for the Service, and the Service for no pod", async () => {
    const run = await workload();
    expect(await run.labels(run.declared("Deployment api").opts.dependsOn)).toContain("Service api");
    expect(run.one("Service").metadata.annotations).toEqual({ "pulumi.com/waitFor": "jsonpath={.spec.clusterIP}" });
  });

  test("the pods avoid every older kubelet that a cluster can have", async () => {
    const { nodeAffinity } = (await workload()).pod.affinity;
    expect(nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms).toEqual([
      { matchExpressions: [{ key: "plimsoll/kubelet-version", operator: "NotIn", values: ["1.34", "1.35", "1.36"] }] },
    ]);
    expect((await workload({ trustDomain: undefined })).pod.affinity).not.toHaveProperty("nodeAffinity");
  });
});

describe("the sidecar", () => {
  test("is native, first, as hardened as the rest, and pulled through the mirror", async () => {
    const { pod, app, sidecar, children } = await workload({
      ...called,
      sidecars: [named("agent")],
      initContainers: [named("migrate")],
      cluster: { imageMirror: "mirror.example.com" },
    });
    expect(pod.initContainers.map(({ name }: Json) => name)).toEqual(["mutual-tls", "agent", "migrate"]);
    expect(sidecar).toMatchObject({
      image: expect.stringMatching(/^mirror\.example\.com\/docker\.io\/library\/nginx:\d+\.\d+\.\d+-alpine-slim$/),
      restartPolicy: "Always",
      securityContext: app.securityContext,
      startupProbe: { httpGet: { port: 14140 } },
      resources: { requests: { cpu: "50m", memory: "64Mi" }, limits: { cpu: "1", memory: "256Mi" } },
    });
    expect(children).toContain("ConfigMap api.mutual-tls");
  });

  test("takes another image, and requests that are its limits too", async () => {
    const { image, resources } = (await workload(mutualTlsWorkload)).sidecar;
    const amounts = { cpu: "20m", memory: "48Mi" };
    expect([image, resources]).toEqual(["registry.example.com/nginx:1", { requests: amounts, limits: amounts }]);
  });

  test("serves the TCP ports that allowFrom does not name, and a local port for each call", async () => {
    const ports = [...mutualTlsWorkload.container.ports, { name: "gossip", port: 7946, protocol: "UDP" }];
    const { sidecar } = await workload({ ...mutualTlsWorkload, ...withApp({ ports }), namespace: "risk" });
    expect(sidecar.env).toEqual([
      { name: "POD_IPS", valueFrom: { fieldRef: { fieldPath: "status.podIPs" } } },
      { name: "CALLS", value: "18080=ledger.core.svc:8080 7000=rates.risk.svc:7000" },
      { name: "POD_PORTS", value: "14140 8080 14141 9000 14142" },
    ]);
  });

  test("with no callers listed, still closes the ports", async () => {
    const run = await workload({ callers: [] });
    expect(run.sidecar.env).toContainEqual({ name: "POD_PORTS", value: "14140 8080 14141" });
    expect(run.one("ConfigMap").data["workload.conf"]).not.toContain("allowed;");
    expect(run.one("NetworkPolicy").spec).not.toHaveProperty("ingress");
  });

  test("with calls alone, leaves the workload's own ports and probes as they are", async () => {
    const { app, sidecar } = await workload({ calls: [{ workload: "rates", port: 7000 }] });
    expect(sidecar.env).toContainEqual({ name: "POD_PORTS", value: "14140" });
    expect(app.readinessProbe).toEqual({ tcpSocket: { port: 8080 } });
    expect(app).not.toHaveProperty("lifecycle");
  });

  test("takes the probes of its ports, with their timing, and no others", async () => {
    const { app } = await workload({
      ...mutualTlsWorkload,
      container: {
        ...mutualTlsWorkload.container,
        readinessProbe: { tcpPort: 8080, periodSeconds: 3 },
        livenessProbe: { http: { path: "/live", port: 9090 } },
      },
    });
    expect([app.startupProbe, app.readinessProbe, app.livenessProbe]).toEqual([
      { grpc: { port: 14142 } },
      { httpGet: { path: "/app/readiness", port: 14141, scheme: "HTTP" }, periodSeconds: 3 },
      { httpGet: { path: "/live", port: 9090, scheme: "HTTP" } },
    ]);
  });

  test.each([
    [undefined, 10],
    [9, 4],
  ])("with a grace period of %s, keeps the application serving for %i s", async (grace, seconds) => {
    const { app } = await workload({ ...called, terminationGracePeriodSeconds: grace });
    expect(app.lifecycle).toEqual({ preStop: { sleep: { seconds } } });
  });

  test("stays in view at preview when a caller is unknown", async () => {
    const run = await workload({ callers: [{ workload: unknown() }] }, { preview: true });
    expect(run.one("ConfigMap").data["workload.conf"]).toBe(UNKNOWN);
    expect(run.sidecar).toMatchObject({ name: "mutual-tls", restartPolicy: "Always" });
  });
});

test("callers and calls open the network to exactly those peers and ports", async () => {
  const { ingress, egress } = (await workload(mutualTlsWorkload)).one("NetworkPolicy").spec;
  const peer = (name: string, namespace?: string) => ({
    podSelector: { matchLabels: { "plimsoll/workload": name } },
    namespaceSelector: namespace && { matchLabels: { "kubernetes.io/metadata.name": namespace } },
  });
  const tcp = (...ports: number[]) => ports.map((port) => ({ port, protocol: "TCP" }));
  expect(ingress).toEqual([
    { from: [expect.anything()], ports: tcp(9090) },
    { from: [peer("web", "shop")], ports: tcp(8080) },
    { from: [peer("batch")], ports: tcp(8080, 9000) },
  ]);
  expect(egress.slice(1)).toEqual([
    { to: [peer("ledger", "core")], ports: tcp(8080) },
    { to: [peer("rates")], ports: tcp(7000) },
  ]);
});

test("the Deployment lists what an old provider would drop", async () => {
  expect((await workload(called)).one("Deployment").metadata.annotations["plimsoll/recent-fields"].split(", ")).toEqual(
    [
      "spec.template.spec.initContainers[mutual-tls].restartPolicy",
      "spec.template.spec.containers[app].lifecycle.preStop.sleep",
      "spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate",
      "spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle",
    ],
  );
});

const route = (fields: Json) => ({
  callers: [{ workload: "web", routes: [{ methods: ["GET"], path: "/", ...fields }] }],
});
const call = (fields: Json) => ({ workload: "rates", port: 7000, ...fields });
const serving = (port: number) => ({ ...called, ...withApp({ ports: [{ name: "http", port }] }) });
const probing = (probe: Json) => ({ ...called, ...withApp({ ports: [http], livenessProbe: { http: probe } }) });
const mounting = (volume: string, path: string) => ({
  ...withApp({ ports: [http], mounts: [{ volume, path }] }),
  volumes: { [volume]: { configMap: "existing" } },
});

test.each([
  [{ ...called, trustDomain: undefined }, "trustDomain: required"],
  [{ calls: [call({})], trustDomain: undefined }, "trustDomain: required"],
  [{ trustDomain: "prod.example.com/spiffe" }, "trustDomain: invalid-value"],
  [{ cluster: { version: "1.36" } }, "trustDomain: unsupported-by-cluster"],
  [
    { cluster: { version: "1.35", featureGates: { PodCertificateRequest: true } } },
    "trustDomain: unsupported-by-cluster",
  ],
  [{ cluster: { featureGates: { PodCertificateRequest: false } } }, "trustDomain: unsupported-by-cluster"],
  [{ nodeSelector: { "plimsoll/kubelet-version": "1.36" } }, 'nodeSelector["plimsoll/kubelet-version"]: conflict'],
  [{ mutualTls: {} }, "mutualTls: conflict"],
  [{ ...called, container: minimalContainer }, "callers: conflict"],
  [{ ...called, allowFrom: [{ namespace: "web", ports: ["http"] }] }, "callers: conflict"],
  [{ ...called, allowFrom: [{ namespace: "web" }] }, "allowFrom[0].ports: required"],
  [{ callers: [{ workload: "web", ports: ["grpc"] }] }, "callers[0].ports[0]: unknown-reference"],
  [{ callers: [{ workload: "web", routes: [] }] }, "callers[0].routes: invalid-value"],
  [{ callers: [{ workload: '.*" allowed;' }] }, "callers[0].workload: invalid-value"],
  [{ calls: [call({ namespace: "a; include /etc/passwd" })] }, "calls[0].namespace: invalid-value"],
  [route({ path: "/v1/*" }), "callers[0].routes[0].path: invalid-value"],
  [route({ methods: ["GET|PUT"] }), "callers[0].routes[0].methods[0]: invalid-value"],
  [route({ methods: [] }), "callers[0].routes[0].methods: invalid-value"],
  [serving(443), "container.ports[0].port: out-of-range"],
  [serving(14141), "container.ports[0].port: reserved"],
  [{ calls: [call({ port: 8080 })] }, "calls[0].port: duplicate"],
  [{ calls: [call({}), call({ port: 7001, localPort: 7000 })] }, "calls[1].localPort: duplicate"],
  [{ calls: [call({ port: 443 })] }, "calls[0].port: out-of-range"],
  [{ calls: [call({ localPort: 14140 })] }, "calls[0].localPort: reserved"],
  [probing({ path: "/", port: 8080, tls: true }), "container.livenessProbe.http.tls: conflict"],
  [probing({ path: "/".padEnd(401, "x"), port: 8080 }), "container.livenessProbe.http.path: out-of-range"],
  [{ ...called, sidecars: [named("mutual-tls")] }, "sidecars[0].name: reserved"],
  [{ ...called, ...mounting("mutual-tls", "/a") }, "volumes.mutual-tls: reserved"],
  [{ ...called, ...mounting("tmp-mutual-tls", "/a") }, "volumes.tmp-mutual-tls: reserved"],
  [mounting("plimsoll-identity", "/a"), "volumes.plimsoll-identity: reserved"],
  [mounting("mine", "/var/run/secrets/plimsoll/ca"), "container.mounts[0].path: reserved"],
])("case %# is refused, with one fault", (args, fault) => {
  expect(codesOf(() => new HardenedWorkload("api", { ...identified, ...args } as Json))).toEqual([fault]);
});
