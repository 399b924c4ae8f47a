import { cluster, controlPlaneHost, eventually, kubectl, lab, type LabGuest } from "../support";
import { configzOf, expectInService, nodeOf, on } from "./observe";
import { askShop, openShop } from "./shop";
import { controlPlane, labPackageSources, hostArgs, rootLogin, type Stack } from "./stack";

export const firewall = { sshFrom: ["10.0.0.0/24"], clusterRanges: ["10.0.0.0/24", "10.244.0.0/16"] };

const STATIC_POD = `
apiVersion: v1
kind: Pod
metadata: { name: agent }
spec:
  containers:
    - name: agent
      image: agent
      envFrom:
        - secretRef: { name: agent }
`;

export function joining(stack: Stack, [first, second]: LabGuest[]) {
  const workers = (changes = {}) => ({
    pools: {
      workers: {
        ...labPackageSources,
        version: lab.versions.previous,
        controlPlane,
        ssh: { ...rootLogin, user: "ops", bastion: { ...hostArgs(controlPlaneHost), user: "root" } },
        hosts: { a: { ...hostArgs(first), labels: { "node-role.kubernetes.io/worker": "" } }, b: hostArgs(second) },
        taints: [{ key: "example.com/spot", effect: "PreferNoSchedule" }],
        firewall,
        ...changes,
      },
    },
  });

  test("a host with another key is not logged in to", async () => {
    const hosts = { a: { ...hostArgs(first), hostKey: second.facts.hostKey } };
    const up = await stack.up(workers({ hosts }));
    expect(up.exitCode).not.toBe(0);
    expect(up.output).toContain("handshake failed");
  });

  test("preflight names every obstacle at once, and no host changes", async () => {
    await on(second, "mkdir -p /etc/kubernetes/manifests && cat >/etc/kubernetes/manifests/agent.yaml", STATIC_POD);
    const up = await stack.up(workers({ kernelModules: ["no_such_module"] }));
    await on(second, "rm -r /etc/kubernetes");

    expect(up.exitCode).not.toBe(0);
    expect(up.output).toMatch(/The host a was not changed, because:\s+- Its kernel lacks the module no_such_module/);
    expect(up.output).toMatch(
      /The host b was not changed, because:\s+- .*no_such_module.*\s+- The static pod .*agent.yaml/,
    );
    for (const guest of [first, second]) await on(guest, "test ! -e /var/lib/plimsoll");
  });

  test("a host on cgroup v1 comes back on v2 and joins, and one on v2 is not rebooted", async () => {
    const facts = "stat -fc %T /sys/fs/cgroup; cat /proc/sys/kernel/random/boot_id";
    expect(await on(first, facts)).toMatch(/^tmpfs\n/);
    const secondBefore = await on(second, facts);

    const up = await stack.up(workers());

    expect(up).toSucceed();
    expect(up.output).toContain("Pods in user namespaces need Linux 6.3, and cannot start on a, b.");
    expect(await on(first, facts)).toMatch(/^cgroup2fs\n/);
    expect(await on(second, facts)).toBe(secondBefore);
    for (const guest of [first, second]) await expectInService(guest, lab.versions.previous);
    expect(await nodeOf(first)).toMatchObject({
      metadata: {
        labels: {
          "node-role.kubernetes.io/worker": "",
          "plimsoll/pool": "workers",
          "plimsoll/kubelet-version": "1.36",
          "plimsoll/user-namespaces": "false",
        },
      },
      spec: { taints: [{ key: "example.com/spot", effect: "PreferNoSchedule" }] },
    });
  });

  test("no join token is left", async () => {
    const tokens = await cluster.get(
      "secrets",
      "--namespace=kube-system",
      "--field-selector=type=bootstrap.kubernetes.io/token",
    );
    expect(tokens.items).toEqual([]);
    await on(first, "test ! -e /run/plimsoll-join && test ! -e /etc/kubernetes/bootstrap-kubelet.conf");
  });

  test("the nodes run pods, whose logs can be read", async () => {
    await openShop();
    const pods = await cluster.get("pods", "--selector=app=shop");
    expect(pods.items.map(({ spec }) => spec.nodeName).sort()).toEqual([first.name, second.name]);
    for (const { metadata } of pods.items) expect((await kubectl("logs", metadata.name)).stdout).toBe("started\n");
    for (const guest of [first, second]) await eventually(async () => expect(await askShop(guest)).toBe("open"));
  });

  test("the outputs hold measured facts, and CIS results that agree with /configz", async () => {
    const { a } = (await stack.project.outputs()).nodes;
    expect(a).toMatchObject({
      name: first.name,
      facts: { cgroupVersion: 2, kernel: await on(first, "uname -r"), swap: false },
    });
    expect(a.cis.filter(({ status }) => status === "fail" || status === "undetermined")).toEqual([]);

    const live = await configzOf(first);
    const holds = {
      "4.2.1": live.authentication.anonymous.enabled === false,
      "4.2.2": live.authorization.mode === "Webhook",
      "4.2.3": Boolean(live.authentication.x509.clientCAFile),
      "4.2.4": !live.readOnlyPort,
      "4.2.6": live.makeIPTablesUtilChains,
      "4.2.10": live.rotateCertificates,
      "4.2.11": live.serverTLSBootstrap,
      "4.2.12": live.tlsCipherSuites.every((suite) => /^TLS_ECDHE_.*(GCM|CHACHA20)/.test(suite)),
      "4.2.13": live.podPidsLimit > 0,
      "4.2.14": live.seccompDefault,
    };
    for (const [id, isMet] of Object.entries(holds)) {
      expect([id, a.cis.find((result) => result.id === id).status]).toEqual([id, isMet ? "pass" : "fail"]);
    }
  });
}
