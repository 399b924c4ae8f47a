// What only a real kubelet can show of the inventory and of the alerts' metrics.
import { object, workload } from "../../support/objects";
import { unconfirmed } from "../../unit/components/support/metrics";
import { cluster, eventually, mustRun, nodes, plimsollCommand, standIn } from "./support";

test("the inventory has each kubelet's own word on its cgroups", async () => {
  const printed = await mustRun(process.execPath, [
    plimsollCommand,
    "inventory",
    "--format=json",
    `--kubeconfig=${cluster.kubeconfig}`,
  ]);
  const facts = {
    cgroup: "v2",
    cgroupFrom: "kubelet",
    kernel: expect.stringMatching(/^6\.12/),
    runtime: expect.stringContaining("containerd"),
  };
  expect(JSON.parse(printed).clusters[0].nodes).toMatchObject([...nodes.keys()].map((name) => ({ name, ...facts })));
});

describe("with a volume in use", () => {
  const claim = { accessModes: ["ReadWriteOnce"], storageClassName: "measured" };
  const where = { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values: ["node-1"] }] };
  const items = [
    object(
      "v1",
      "PersistentVolume",
      { name: "measured" },
      {
        spec: {
          ...claim,
          capacity: { storage: "1Gi" },
          local: { path: "/srv" },
          nodeAffinity: { required: { nodeSelectorTerms: [where] } },
        },
      },
    ),
    object(
      "v1",
      "PersistentVolumeClaim",
      { name: "measured", namespace: "default" },
      { spec: { ...claim, resources: { requests: { storage: "1Gi" } } } },
    ),
    workload("Deployment", "default", "measured", {
      container: {
        image: standIn("busybox"),
        command: ["sleep", "3600"],
        volumeMounts: [{ name: "data", mountPath: "/data" }],
      },
      pod: {
        terminationGracePeriodSeconds: 0,
        volumes: [{ name: "data", persistentVolumeClaim: { claimName: "measured" } }],
      },
    }),
  ];
  const list = { apiVersion: "v1", kind: "List", items };
  afterAll(() => cluster.kubectl(["delete", "--filename=-", "--wait=false"], JSON.stringify(list)));

  test("the kubelet has every series that is read of it", async () => {
    expect(await cluster.apply(list)).toSucceed();
    const read = async (page: string) =>
      (await cluster.kubectl(["get", `--raw=/api/v1/nodes/node-1/proxy/${page}`])).stdout;
    await eventually(async () =>
      expect(unconfirmed("kubelet", (await read("metrics")) + (await read("metrics/cadvisor")))).toEqual([]),
    );
  });
});
