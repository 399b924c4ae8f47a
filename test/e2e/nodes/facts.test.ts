import { evaluateCisControls } from "../../../lib/contracts/nodes/cis";
import { parseFacts } from "../../../lib/contracts/nodes/facts";
import { filesFor } from "../../../components/cluster/steps/payload";
import { Sandbox } from "../hosts/support";

const UNIT = "/usr/lib/systemd/system/kubelet.service";
const DROP_IN = `${UNIT}.d/10-kubeadm.conf`;

const hosts = [];
afterAll(() => Promise.all(hosts.map((host) => host.stop())));

/** A host whose services are processes with these arguments. systemd is a stand-in. */
async function measure(files, services = {}, preparation = "") {
  const scripts = Object.entries({ ...filesFor("lib.sh", {}), ...filesFor("host/facts.sh", {}) });
  const host = await Sandbox.start({
    files: { ...files, ...Object.fromEntries(scripts.map(([path, text]) => [`/opt/${path}`, text])) },
    standIns: {
      containerd: "echo containerd containerd.io v2.3.7 0123abc",
      systemctl: `echo "MainPID=$(cat "/run/\${!#}" 2>/dev/null || echo 0)"
        [[ \${!#} != kubelet.service ]] || printf '%s\\n' FragmentPath=${UNIT} DropInPaths=${DROP_IN}`,
    },
    programs: ["kubelet"],
  });
  hosts.push(host);
  host.write({ "/opt/service": 'echo $$ >"/run/$NAME.service"; sleep infinity' });
  const starts = Object.entries(services).map(
    ([name, args]) =>
      `NAME=${name} bash service ${args} &>/dev/null & until [[ -s /run/${name}.service ]]; do sleep 0.05; done`,
  );
  const lines = ["cd /opt", preparation, ...starts, "source scripts/lib.sh", "source scripts/host/facts.sh"];
  const result = await host.run([...lines, "print_facts"].join("\n"));
  expect(result).toMatchObject({ exitCode: 0, stderr: "" });
  return { text: result.stdout, facts: parseFacts(result.stdout) };
}

test("a kubeadm node is measured from its running kubelet, with no secret", async () => {
  const { text, facts } = await measure(
    {
      "/etc/os-release": 'PRETTY_NAME="Rocky Linux 9.6"\nNAME="Rocky Linux"\nVERSION_ID="9.6"',
      "/sys/fs/selinux/enforce": "1",
      [UNIT]: "",
      [DROP_IN]: "",
      "/etc/kubernetes/kubelet.conf": "",
      "/var/lib/kubelet/config.yaml": "authentication:\n  x509:\n    clientCAFile: /etc/kubernetes/pki/old.crt\n",
      "/etc/kubelet.d/90 pool.conf": '{"authentication":{"x509":{"clientCAFile":"/etc/kubernetes/pki/ca.crt"}}}',
      "/etc/kubelet.d/99.conf": "# clientCAFile: /etc/kubernetes/pki/old.crt\n",
      "/etc/kubernetes/pki/old.crt": "",
      "/etc/kubernetes/pki/ca.crt": "",
    },
    {
      kubelet: `--config=/var/lib/kubelet/config.yaml --config_dir /etc/kubelet.d --seccomp-default \\
        --manifest_url_header 'Authorization: hunter2' --manifest-url=https://a:hunter2@example.com \\
        $'--node-labels=a\\nselinux disabled'`,
    },
    `chmod 600 ${UNIT} /etc/kubernetes/kubelet.conf /etc/kubelet.d/*; chmod 640 /var/lib/kubelet/config.yaml
     chmod 644 ${DROP_IN} /etc/kubernetes/pki/ca.crt`,
  );
  expect(text).not.toContain("hunter2");
  expect(facts).toMatchObject({
    osName: "Rocky Linux",
    osVersion: "9.6",
    selinux: "enforcing",
    containerdVersion: "2.3.7",
    kubeletVersion: expect.stringMatching(/^1\.\d+\.\d+$/),
    kubeletFlags: [
      "--config=/var/lib/kubelet/config.yaml",
      "--config-dir=/etc/kubelet.d",
      "--seccomp-default",
      "--node-labels=a selinux disabled",
    ],
  });
  expect(facts.files.map(({ role, mode, owner, path }) => `${role} ${mode} ${owner} ${path}`)).toEqual([
    `kubelet-unit 600 root:root ${UNIT}`,
    `kubelet-unit 644 root:root ${DROP_IN}`,
    "kubelet-kubeconfig 600 root:root /etc/kubernetes/kubelet.conf",
    "kubelet-config 640 root:root /var/lib/kubelet/config.yaml",
    "kubelet-config 600 root:root /etc/kubelet.d/90 pool.conf",
    "kubelet-config 600 root:root /etc/kubelet.d/99.conf",
    "client-ca 644 root:root /etc/kubernetes/pki/ca.crt",
  ]);
  const failed = evaluateCisControls({ facts }).filter(({ status }) => status === "fail");
  expect(failed.map(({ id }) => id)).toEqual(["4.1.1", "4.1.9"]);
});

test("a kube-proxy that runs as a service leads to its kubeconfig", async () => {
  const { facts } = await measure(
    {
      "/etc/proxy.yaml": "clientConnection:\n  kubeconfig: '/etc/proxy.kubeconfig'\n",
      "/etc/proxy.kubeconfig": "",
      "/sys/fs/selinux/enforce": "0",
    },
    { "kube-proxy": "--config /etc/proxy.yaml" },
  );
  expect(facts.files).toEqual([
    expect.objectContaining({ role: "kube-proxy-kubeconfig", path: "/etc/proxy.kubeconfig" }),
  ]);
  expect(facts.selinux).toBe("permissive");
});

test("what a bare host lacks is left out, and a stopped kubelet has no flags to pass on", async () => {
  const { facts } = await measure({}, {}, "rm /stand-ins/containerd; PATH=/stand-ins:/usr/bin:/bin");
  expect(Object.keys(facts)).toEqual(["kernel", "swap", "selinux"]);
});
