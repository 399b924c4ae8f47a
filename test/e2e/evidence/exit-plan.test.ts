// The exit plan of a state that the real engine and provider wrote. Velero and the operator do not run.
import { pulumiProject, scratchFolder } from "../../support";

const PROGRAM = `
  import * as k8s from "@pulumi/kubernetes";
  const on = (name: string) => new k8s.Provider(name, { kubeconfig: "", renderYamlToDirectory: process.env.OUT + "/" + name });
  const [paris, lyon] = [on("paris"), on("lyon")];
  const claim = (name: string, provider: k8s.Provider, labels = {}) =>
    new k8s.core.v1.PersistentVolumeClaim(
      name,
      { metadata: { name, namespace: "risk", labels }, spec: { resources: { requests: { storage: "1Gi" } } } },
      { provider },
    );
  const custom = (apiVersion: string, kind: string, name: string, namespace: string, spec: object) =>
    new k8s.apiextensions.CustomResource(name, { apiVersion, kind, metadata: { name, namespace }, spec }, { provider: paris });

  claim("included", paris);
  claim("excluded", paris, { "velero.io/exclude-from-backup": "true" });
  claim("elsewhere", lyon);
  custom("velero.io/v1", "Schedule", "nightly", "velero", { schedule: "@daily", template: { includedNamespaces: ["risk"] } });
  custom("postgresql.cnpg.io/v1", "Cluster", "ledger", "payments", { instances: 3, storage: { size: "50Gi" } });
  custom("rabbitmq.com/v1beta1", "RabbitmqCluster", "queue", "payments", { replicas: 3 });`;

test("only the claim that Velero would select has a backup, and operators' data is listed", async () => {
  const project = await pulumiProject({ files: { "index.ts": PROGRAM }, env: { OUT: scratchFolder() } });
  expect(await project.up()).toSucceed();
  const { data, notInspected } = JSON.parse(
    (await project.stack.plimsoll(["exit-plan", "--stack=test", "--format=json"])).stdout,
  );
  expect(Object.fromEntries(data.map(({ object, backups }) => [object, backups.map(({ by }) => by)]))).toEqual({
    "PersistentVolumeClaim risk/included": ["Schedule velero/nightly"],
    "PersistentVolumeClaim risk/excluded": [],
    "PersistentVolumeClaim risk/elsewhere": [],
    "Cluster payments/ledger": [],
  });
  expect(notInspected.map(({ resource }) => resource).sort()).toEqual(["Cluster ledger", "RabbitmqCluster queue"]);
});
