import { z } from "zod";
import { hostSettingsShape } from "../../../../components/cluster/host-settings/args";
import { hostValues } from "../../../../components/cluster/host-settings/values";
import { ROOT_TO_2036, ROOT_TO_JUNE_2027 } from "../../policy-pack/support/identity";
import { CLUSTER_CA } from "../support/host-answers";
import type { Json } from "../support/mocks";
import { fullPool } from "../support/node-examples";

const cluster = { apiServer: "https://10.20.0.1:6443", ca: CLUSTER_CA, imageRepository: "registry.k8s.io" };
const render = (args: Json, host = {}): Json =>
  hostValues(
    z.object(hostSettingsShape).parse({ version: "1.37.2", ...args }) as Json,
    cluster,
    { sshPort: 22, ...host },
    {},
  );
const kubeletWith = (args: Json) => JSON.parse(render(args)["kubelet.json"]);

describe("the kubelet's drop-in", () => {
  test("takes the user's maps key by key, and their lists whole", () => {
    const kubeletConfig = "authentication: { webhook: { cacheTTL: 1m } }\ntlsCipherSuites: [ONE]\npodPidsLimit: 100";
    expect(kubeletWith({ kubeletConfig })).toEqual({
      ...kubeletWith({}),
      authentication: { anonymous: { enabled: false }, webhook: { enabled: true, cacheTTL: "1m" } },
      tlsCipherSuites: ["ONE"],
      podPidsLimit: 100,
    });
  });

  test.each(["# none yet", "---\n", "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration"])(
    "is the hardened one for %j",
    (kubeletConfig) => expect(kubeletWith({ kubeletConfig })).toEqual(kubeletWith({})),
  );

  test("names the cgroup driver only to a kubelet that may not ask the runtime", () => {
    expect(["1.33.5", "1.34.0"].map((version) => kubeletWith({ version }).cgroupDriver)).toEqual([
      "systemd",
      undefined,
    ]);
  });

  test("lets the kubelet start with swap only if swap is kept", () => {
    expect([false, true].map((keepSwap) => kubeletWith({ keepSwap }).failSwapOn)).toEqual([true, false]);
  });
});

test("the kubelet's unit has the flags, and the host's own address over the pool's", () => {
  expect(render({ kubeletFlags: { v: "2", "node-ip": "::" } }, { nodeIp: "10.20.1.1" })["kubelet-unit.conf"]).toContain(
    '"KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d --node-ip=10.20.1.1 --v=2"',
  );
});

test("the firewall drops all but what it is told to let in, and touches only its own table", () => {
  const rules = render({ firewall: fullPool.firewall }, { sshPort: 2222 })["firewall.nft"];
  expect(rules.match(/ip6? saddr.*/g)).toEqual([
    "ip saddr 10.9.0.0/24 tcp dport 2222 accept",
    "ip saddr 10.20.0.0/16 accept",
    "ip6 saddr fd00:20::/64 accept",
    "ip saddr 10.30.0.0/16 udp dport 53 accept",
  ]);
  expect(rules.match(/hook .*/g)).toEqual(["hook input priority filter; policy drop;"]);
  expect(rules.match(/^[^ #}\n].*/gm)).toEqual([
    "table inet plimsoll",
    "delete table inet plimsoll",
    "table inet plimsoll {",
  ]);
});

test("the CA bundle has each certificate once, without comments or Windows line ends", () => {
  const exported = `subject=Root\r\n${(ROOT_TO_2036 + ROOT_TO_JUNE_2027).replaceAll("\n", "\r\n").trim()}`;
  expect(render({ caCertificates: [exported, ROOT_TO_2036] })["ca-certificates"]).toBe(
    ROOT_TO_2036 + ROOT_TO_JUNE_2027,
  );
});

test("sysctls are written as the kernel prints them, and the user's replace ours", () => {
  const sysctls = { "net.ipv4.tcp_rmem": " 4096\t87380   6291456", "net.bridge.bridge-nf-call-ip6tables": "0" };
  expect(render({ sysctls }).sysctls.filter((line: string) => line.startsWith("net."))).toEqual([
    "net.bridge.bridge-nf-call-ip6tables = 0",
    "net.bridge.bridge-nf-call-iptables = 1",
    "net.ipv4.ip_forward = 1",
    "net.ipv4.tcp_rmem = 4096 87380 6291456",
  ]);
});

test("mirrors take the place of the official sources", () => {
  expect(
    render({ packages: fullPool.packages, cluster: fullPool.cluster, pauseImage: fullPool.pauseImage }),
  ).toMatchObject({
    "kubernetes-url": "https://mirror.example.com/kubernetes",
    "key-fingerprints": expect.arrayContaining(["0123456789ABCDEF0123456789ABCDEF01234567"]),
    "image-repository": "mirror.example.com/cache/registry.k8s.io",
    "pause-image": "mirror.example.com/cache/registry.k8s.io/pause:3.10",
  });
});

test("logs leave under TLS, to a collector that bears its name, unless that is turned off", () => {
  const config = (tls?: boolean) => render({ logShipping: { address: "logs.example.com", tls } })["rsyslog.conf"];
  expect(config()).toContain('streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com"');
  expect(config(false)).not.toContain("streamDriver=");
});

test("the digest follows the settings, and not their order", () => {
  const digest = (kubeletConfig: string, sysctls: Json) => render({ kubeletConfig, sysctls }).baseline;
  const first = digest("maxPods: 9\ncpuCFSQuota: false", { "vm.a": "1", "vm.b": "2" });
  expect(digest("{ cpuCFSQuota: false, maxPods: 9 } # same", { "vm.b": "2", "vm.a": "1" })).toBe(first);
  expect(digest("maxPods: 8\ncpuCFSQuota: false", { "vm.a": "1", "vm.b": "2" })).not.toBe(first);
});
