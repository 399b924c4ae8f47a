import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CLASSES, MIXED_FLEET, NVIDIA } from "../../unit/support/gpu-fleet";
import {
  plimsollCommand,
  pulumiProject,
  run,
  scratchFolder,
  startCluster,
  type Json,
  type Project,
} from "../../support";
import { Admin } from "../../support/admin";
import { until } from "../../support/until";

export const DRA = "/apis/resource.k8s.io/v1";

const GATE = "--feature-gates=GenericWorkload=true";
const AUDIT_POLICY =
  '{ "apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{ "level": "Metadata", "namespaces": ["trial"], "verbs": ["create"] }] }';

const PROGRAM = `
  import * as pulumi from "@pulumi/pulumi";
  import * as plimsoll from "plimsoll";

  const { classes, namespaces, workloads = {}, quarantines = {} } = new pulumi.Config().requireObject<any>("wanted");
  for (const [name, args] of Object.entries<any>(classes)) new plimsoll.GpuClass(name, args);

  const quotas: Record<string, plimsoll.GpuQuota> = {};
  for (const [name, { quota, ...labels }] of Object.entries<any>(namespaces)) {
    const namespace = new plimsoll.RegulatedNamespace(name, { owner: name, dataClassification: "internal", ...labels });
    quotas[name] = new plimsoll.GpuQuota(name, { namespace: namespace.name, ...quota });
  }
  const except = ["default", ...Object.values(quotas).map(({ namespace }) => namespace)];
  new plimsoll.GpuFence("everyone-else", { except });
  new plimsoll.GpuMeter("meter", { namespace: quotas.trial.namespace, allowFrom: [{ namespace: "monitoring" }] });

  const container = { image: "example.com/model:1", resources: { requests: { cpu: "100m", memory: "64Mi" } } };
  for (const [name, { gpus, ...args }] of Object.entries<any>(workloads)) {
    const { namespace, classes, priorityClassName } = quotas[args.namespace];
    const granted = { ...gpus, class: classes[gpus.class] };
    new plimsoll.HardenedWorkload(name, { ...args, container, namespace, priorityClassName, gpus: granted });
  }
  for (const [name, args] of Object.entries<any>(quarantines)) new plimsoll.GpuQuarantine(name, args);
`;

export const BASE = {
  classes: Object.fromEntries(Object.entries(CLASSES).map(([name, [args]]) => [name, args])),
  namespaces: {
    fraud: {
      ...{
        businessService: "fraud-detection",
        criticality: "critical",
        access: { deployers: ["fraud-pipeline"], viewers: ["auditors"] },
      },
      quota: {
        costCentre: "4711",
        grants: { flex: { count: 1 }, h100: { count: 5, extendedResourceName: "example.com/h100" } },
        otherClasses: ["cards"],
      },
    },
    trial: {
      ...{ businessService: "research", criticality: "standard" },
      quota: { costCentre: "0815", tier: "low", mode: "audit", grants: { l4: { count: 1 } } },
    },
  },
};

/** What a driver's chart, or another team, would have installed. */
const OTHER_CLASSES = {
  [NVIDIA]: {
    selectors: [{ cel: { expression: `device.driver == "${NVIDIA}"` } }],
    extendedResourceName: "nvidia.com/gpu",
  },
  cards: { selectors: [{ cel: { expression: 'device.driver.matches("(?i)^CARDS")' } }] },
};

/** A cluster with gang scheduling and a mixed fleet, and one stack on it. `default` is the one namespace that nothing guards. */
export class GpuFixture {
  cluster: Awaited<ReturnType<typeof startCluster>>;
  api: Admin;
  project: Project;
  private readonly folder = scratchFolder({ "audit-policy.json": AUDIT_POLICY });

  async start(): Promise<void> {
    const audit = [`--audit-policy-file=${this.folder}/audit-policy.json`, `--audit-log-path=${this.folder}/audit.log`];
    this.cluster = await startCluster({
      apiServerFlags: [GATE, "--runtime-config=scheduling.k8s.io/v1beta1=true", ...audit],
      schedulerFlags: [GATE],
      controllerManagerFlags: [GATE],
    });
    this.api = new Admin(this.cluster.folder);
    for (const slice of MIXED_FLEET) await this.api.create(`${DRA}/resourceslices`, slice);
    for (const [name, spec] of Object.entries(OTHER_CLASSES))
      await this.api.create(`${DRA}/deviceclasses`, { metadata: { name }, spec });
    await this.api.create("/api/v1/namespaces", { metadata: { name: "stranger" } });
    const labels = { "resource.kubernetes.io/admin-access": "true" };
    await this.api.patch("/api/v1/namespaces/default", { metadata: { labels } });
    this.project = await pulumiProject({
      files: { "index.ts": PROGRAM },
      config: { "plimsoll:target": "1.37", "plimsoll:cluster": { featureGates: { GenericWorkload: true } } },
      cluster: this.cluster,
      pack: true,
    });
  }

  async want(changes: object): Promise<Project> {
    await this.project.setConfig({ "test:wanted": { ...BASE, ...changes } });
    return this.project;
  }

  get auditLog(): Json[] {
    return readFileSync(join(this.folder, "audit.log"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  plimsoll(...args: string[]) {
    return run(process.execPath, [plimsollCommand, ...args], {
      env: { ...process.env, KUBECONFIG: this.cluster.kubeconfig },
    });
  }

  async pods(namespace: string, workload: string): Promise<Json[]> {
    const { items } = await this.api.get(
      `/api/v1/namespaces/${namespace}/pods?labelSelector=plimsoll/workload=${workload}`,
    );
    return items.filter(({ metadata }) => !metadata.deletionTimestamp);
  }

  /** As `pool/device`. */
  async devicesOf({ metadata, spec, status }: Json): Promise<string[]> {
    const name =
      spec.resourceClaims?.[0].resourceClaimName ??
      (status.resourceClaimStatuses?.[0] ?? status.extendedResourceClaimStatus).resourceClaimName;
    const claim = await this.api.get(`${DRA}/namespaces/${metadata.namespace}/resourceclaims/${name}`);
    return claim.status.allocation.devices.results.map(({ pool, device }) => `${pool}/${device}`);
  }

  /** Makes pods in `default` that each claim one device, and returns what they got once the scheduler has tried them all. */
  async allocate(deviceClass: string, count: number): Promise<string[]> {
    const names = Array.from({ length: count }, (_, index) => `${deviceClass}-${index}`);
    for (const name of names) {
      await this.api.create(
        `${DRA}/namespaces/default/resourceclaims`,
        claim(name, { exactly: { deviceClassName: deviceClass } }),
      );
      await this.api.create(
        "/api/v1/namespaces/default/pods",
        pod(name, { resourceClaims: [{ name: "it", resourceClaimName: name }] }),
      );
    }
    const pods = await until(async () => {
      const all = await Promise.all(names.map((name) => this.api.get(`/api/v1/namespaces/default/pods/${name}`)));
      for (const one of all.filter(({ spec }) => !spec.nodeName)) expect(whyPending(one)).toBeDefined();
      return all;
    });
    // A selector that fails would leave a pod pending too, for another reason.
    for (const one of pods.filter(({ spec }) => !spec.nodeName))
      expect(whyPending(one)).toContain("3 cannot allocate all claims");
    return (await Promise.all(pods.filter(({ spec }) => spec.nodeName).map((one) => this.devicesOf(one))))
      .flat()
      .sort();
  }

  async clear(namespace: string): Promise<void> {
    const claims = `${DRA}/namespaces/${namespace}/resourceclaims`;
    await this.api.delete(`/api/v1/namespaces/${namespace}/pods?gracePeriodSeconds=0`);
    await this.api.delete(claims);
    await until(async () => expect((await this.api.get(claims)).items).toEqual([]));
  }
}

export const whyPending = ({ status }: Json): string | undefined =>
  status.conditions?.find(({ type, status }) => type === "PodScheduled" && status === "False")?.message;

export const claim = (name: string, request: object) => ({
  metadata: { name },
  spec: { devices: { requests: [{ name: "it", ...request }] } },
});

/** It passes restricted Pod Security. */
export function pod(name: string, spec = {}, container = {}) {
  const securityContext = {
    ...{ runAsNonRoot: true, allowPrivilegeEscalation: false },
    ...{ capabilities: { drop: ["ALL"] }, seccompProfile: { type: "RuntimeDefault" } },
  };
  return {
    metadata: { name, labels: { "plimsoll/workload": name } },
    spec: { containers: [{ name: "app", image: "example.com/app:1", securityContext, ...container }], ...spec },
  };
}
