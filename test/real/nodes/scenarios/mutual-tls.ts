import { createPrivateKey } from "node:crypto";
import {
  accessLogOf,
  callFrom,
  cluster,
  eventually,
  identityOf,
  podsOf,
  PORT,
  readyPodOf,
  type Pod,
  type Stack,
} from "../support";

export function mutualTls({ namespace, idOf }: Stack): void {
  const signers = `--namespace=trust-${namespace}-example-com`;
  let ledger: Pod, payments: Pod, marketing: Pod;
  beforeAll(async () => {
    [ledger, payments, marketing] = await Promise.all(
      ["ledger", "payments", "marketing"].map((workload) => readyPodOf(workload, namespace)),
    );
  });

  const answered = (caller: string) => ({ exitCode: 0, stdout: idOf(caller) });

  test("the kubelet mounts a key, its certificate, and the root that vouches for it", async () => {
    const { credentials, leaf, root, roots } = await identityOf(ledger);
    expect(leaf.checkPrivateKey(createPrivateKey(credentials))).toBe(true);
    expect(leaf.subjectAltName?.split(", ")).toEqual(
      expect.arrayContaining([`URI:${idOf("ledger")}`, `DNS:ledger.${namespace}.svc`]),
    );
    expect(roots).toHaveLength(1);
    expect(root).toBe(roots[0]);
  });

  test("a listed caller reaches a pod on another node, which learns its identity", async () => {
    await eventually(async () => expect(await callFrom(payments, "/balance")).toMatchObject(answered("payments")));

    const { leaf } = await identityOf(payments);
    expect(await accessLogOf(ledger)).toContainEqual(
      expect.objectContaining({ path: "/balance", decision: "allowed", certificateSerial: leaf.serialNumber }),
    );
  });

  test("the application cannot be reached without TLS", async () => {
    const plain = await payments.exec("app", "wget", "-qO-", `http://${ledger.address}:${PORT}/`);
    expect(plain.stderr).toContain("400 Bad Request");
  });

  describe("a caller that is not listed", () => {
    test("is stopped by the NetworkPolicy", async () => {
      const connectFrom = (pod: Pod) => pod.exec("app", "nc", "-w", "15", ledger.address, `${PORT}`, "-e", "true");
      expect(await connectFrom(payments)).toSucceed();
      expect((await connectFrom(marketing)).stderr).toContain("timed out");
    });

    test("is refused by the sidecar when the network lets it through", async () => {
      const opening = {
        apiVersion: "networking.k8s.io/v1",
        kind: "NetworkPolicy",
        metadata: { name: "open-to-all", namespace },
        spec: { podSelector: {}, ingress: [{}] },
      };
      expect(await cluster.apply(opening)).toSucceed();
      await eventually(async () => expect((await callFrom(marketing)).stderr).toContain("403 Forbidden"));
      expect(await accessLogOf(ledger)).toContainEqual(
        expect.objectContaining({ caller: idOf("marketing"), decision: "refused-caller", status: 403 }),
      );
      expect(await cluster.kubectl(["delete", "--filename=-"], JSON.stringify(opening))).toSucceed();
    });
  });

  test("the two signers keep apart, though the nodes have no zones", async () => {
    const { items } = await cluster.get("pods", signers);
    expect(items.map(({ spec }) => spec.nodeName).sort()).toEqual(["node-1", "node-2"]);
  });

  test("with both signers down, running pods keep serving, and a new pod starts once they are back", async () => {
    const scale = async (deployment: string, inNamespace: string, replicas: number) =>
      expect(
        await cluster.kubectl(["scale", `deployment/${deployment}`, inNamespace, `--replicas=${replicas}`]),
      ).toSucceed();

    await scale(`${namespace}-signer`, signers, 0);
    await eventually(async () => expect((await cluster.get("pods", signers)).items).toEqual([]));

    await scale("ledger", `--namespace=${namespace}`, 2);
    const newcomer = await eventually(async () => {
      const pod = (await podsOf("ledger", namespace)).find(({ name }) => name !== ledger.name);
      expect(await pod?.events()).toContain("credential bundle is not issued yet");
      return pod!;
    });
    expect(await callFrom(payments)).toMatchObject(answered("payments"));
    expect((await newcomer.reread()).object.status.phase).toBe("Pending");

    await scale(`${namespace}-signer`, signers, 2);
    await eventually(async () => expect((await newcomer.reread()).isReady).toBe(true), 600);
    expect((await identityOf(newcomer)).leaf.subjectAltName).toContain(idOf("ledger"));

    await scale("ledger", `--namespace=${namespace}`, 1);
    await eventually(async () => expect(await podsOf("ledger", namespace)).toHaveLength(1));
  });
}
