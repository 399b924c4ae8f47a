import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { check } from "../../../../../operations/check";
import { folderWith } from "../../../support/folder";
import { operate, resource, unknown } from "../../support/engine";
import { expectMarkedFindings } from "../../support/marked-files";

const FLAGS = 'KUBELET_KUBEADM_ARGS="--node-ip=192.0.2.7 --pod-infra-container-image=registry.k8s.io/pause:3.10"';
const REMOVED = 'removed-flag ["--pod-infra-container-image"]';

const FILES = {
  "kubeadm-flags.env": `# Written by kubeadm\n${FLAGS} <= ${REMOVED}\n`,
  "etc/default/kubelet": `KUBELET_EXTRA_ARGS=--pod-infra-container-image=pause <= ${REMOVED}`,
  "etc/sysconfig/kubelet": `KUBELET_EXTRA_ARGS = "--pod-infra-container-image=pause" <= ${REMOVED}`,
  "kubelet.service.d/20-extra.conf": `[Service]\nEnvironment="KUBELET_EXTRA_ARGS=--pod-infra-container-image=pause" <= ${REMOVED}`,
  "kube-apiserver.conf": 'KUBE_APISERVER_OPTS="--v=2 \\\n--insecure-port=0" <= removed-flag ["--insecure-port"]',
  "kubelet.service": `[Service]\nExecStart=/usr/local/bin/kubelet \\\n  --pod-infra-container-image=pause <= ${REMOVED}`,
  "k3s.service": `[Service]\nExecStart=/usr/local/bin/k3s \\\n  server \\\n  '--kubelet-arg' \\\n  'pod-infra-container-image=pause' <= ${REMOVED}`,
  "etc/default/grub": 'GRUB_TIMEOUT=5\nGRUB_CMDLINE_LINUX="quiet systemd.unified_cgroup_hierarchy=0" <= cgroup-v1',
  "install.sh": `#!/bin/sh
# curl -sfL https://get.k3s.io | sh -s - --kubelet-arg=anonymous-auth=true
export INSTALL_K3S_VERSION=v1.33.4+k3s1 <= version-skew
curl -sfL https://get.k3s.io | INSTALL_K3S_EXEC="server --kube-proxy-arg=proxy-mode=ipvs" sh - <= kube-proxy-mode ["--proxy-mode"]
k3d cluster create --k3s-arg "--kube-proxy-arg=proxy-mode=iptables@server:*"
apt-get install -y \\
  kubelet kubeadm --allow-downgrades
cat > /etc/rancher/k3s/config.yaml <<EOF
kubelet-arg:
  - pod-infra-container-image=$pause <= removed-flag kubelet-arg[0]
EOF`,
  "cloud-init.yaml": `#cloud-config
write_files:
  - path: /etc/default/kubelet
    content: |
      ${FLAGS} <= removed-flag write_files[0].content["--pod-infra-container-image"]`,
  "user-data": `${gzipSync(`#!/bin/sh\n${FLAGS}\n`).toString("base64")} <= ${REMOVED}`,
  "aks/kubelet": `KUBELET_FLAGS=--v=2 --pod-infra-container-image=pause <= ${REMOVED}`,
  "bin.service": `[Service]\nExecStart=-\${BIN}/kubelet --pod-infra-container-image=pause <= ${REMOVED}`,
  "append.sh": `KUBELET_EXTRA_ARGS+=" --pod-infra-container-image=pause" <= ${REMOVED}`,
  "array.sh": `KUBELET_ARGS=(\n  --node-ip=$(hostname -i)\n  --pod-infra-container-image=pause <= ${REMOVED}\n)`,
  "eks.sh": `bootstrap.sh a --kubelet-extra-args \\\n "--node-labels=\\"a=b\\" --pod-infra-container-image=pause" <= ${REMOVED}`,
  "windows/userdata": `<powershell>\n& $Script -KubeletExtraArgs '--pod-infra-container-image=pause' <= ${REMOVED}\n</powershell>`,
  "mend.sh": `#!/bin/sh
sed -i 's/KUBELET_KUBEADM_ARGS="--container-runtime=remote /KUBELET_KUBEADM_ARGS="/' kubeadm-flags.env
sed -i '/KUBELET_EXTRA_ARGS=--container-runtime=remote/d' kubelet
sed -i 's|KUBELET_EXTRA_ARGS=|KUBELET_EXTRA_ARGS=--pod-infra-container-image=pause |' kubelet <= ${REMOVED}`,
  "apply.sh": `cat <<'END-OF-YAML' | \\
  kubectl apply -f -
apiVersion: policy/v1beta1 <= removed-api apiVersion
kind: PodDisruptionBudget
END-OF-YAML`,
  "inventory/hosts.ini": `[kube_node]
node1 ip=192.0.2.7 kubelet_custom_flags='["--pod-infra-container-image=pause"]' <= removed-flag kubelet_custom_flags[0]
[k8s_cluster:vars]
; kube_read_only_port=10255
kube_proxy_mode = ipvs <= kube-proxy-mode kube_proxy_mode
kube_kubeadm_apiserver_extra_args={{ arguments }} <= undetermined kube_kubeadm_apiserver_extra_args
kube_feature_gates=['CSIMigration=true'] <= feature-gate kube_feature_gates[0]`,
  "user-data.toml":
    "[settings.kubernetes]\nseccomp-default = false <= kubelet-hardening settings.kubernetes.seccomp-default",
};

describe.each([false, true])("named on the command line: %s", (isNamed) => {
  test.each(Object.entries(FILES))("%s is read", (name, text) => expectMarkedFindings(text, { name, isNamed }));
});

test("a text is known by its content under any name, and on standard input", async () => {
  await expectMarkedFindings(`${FLAGS} <= ${REMOVED}`, { name: "node-7.txt", isNamed: true });
  const { findings } = await check(["-"], { stdin: Readable.from([Buffer.from(`\uFEFF${FLAGS}\r\n`)]) });
  expect(findings).toMatchObject([{ rule: "removed-flag", line: 1 }]);
});

test("files that have nothing to do with Kubernetes count as nothing", async () => {
  const folder = folderWith({
    "kubeadm-flags.env": 'KUBELET_KUBEADM_ARGS=""',
    "build.sh": "#!/bin/sh\ncat <<EOF > compose.yaml\nservices: [\nEOF\n",
    "deploy.sh": "#!/bin/sh\nkubectl apply -k .\n",
    "app.env": "PORT=80",
    "config.toml": '[plugins."io.containerd.grpc.v1.cri"]\nsandbox_image = "pause"',
    "cloud-init.yaml": "#cloud-config\nruncmd: [apt-get update]",
    "group_vars/web.yml": "tls_min_version: TLSv1.2",
    "group_vars/all.yml": "kube_feature_gates: []",
    "inventory/hosts.ini": "[kube_node]\nnode1 ansible_host=192.0.2.7\n",
    "tox.ini": "[testenv]\ndeps = kubernetes\n",
    "roles/kubespray/defaults/main.yml": "kube_proxy_mode: ipvs",
    "values.yaml": "cluster: { name: prod }",
    "ci.yaml": "kube_version: 1.20.0",
  });
  expect(await check([folder], {})).toMatchObject({ summary: { objects: 1, passed: 1 }, findings: [], errors: [] });
  const { errors } = await check([join(folder, "kubeadm-flags.env"), join(folder, "config.toml")], {});
  expect(errors).toMatchObject([{ message: expect.stringContaining("holds no Kubernetes object") }]);
});

test.each([
  ["config.yaml", "kubelet-arg:\n{% for flag in flags %}\n  - {{ flag }}\n{% endfor %}\n"],
  ["controlplane.yaml.j2", "machine:\n  type: {{ role }}\n"],
  ["setup.sh", '#!/bin/sh\nyq -i "kubelet-arg: $flags" config.yaml\n'],
  ["group_vars/all/vault.yml", "$ANSIBLE_VAULT;1.1;AES256\n6162"],
  ["group_vars/all.yml", "a: b: c\nkube_feature_gates: [CSIMigration=true]\n"],
  ["site.yml", "- hosts: all\n  vars:\n    kube_feature_gates: [CSIMigration=true]\n"],
  ["k3s.yml", "- hosts: all\n  vars:\n    k3s_server:\n      kubelet-arg: [container-runtime=remote]\n"],
  ["compose.yaml", "services:\n  k3s: { command: server --kubelet-arg=container-runtime=remote }\n"],
  ["main.tf", `module "eks" {\n  bootstrap_extra_args = "--kubelet-extra-args '--max-pods=110'"\n}\n`],
  ["talos.tf", 'resource "talos_machine_configuration_apply" "node" {}\n'],
  ["kubelet.service.j2", "[Service]\nExecStart=/usr/bin/kubelet --node-ip={{ ip }}\n"],
  ["gates.sh", `jq '.featureGates.A=true' /etc/kubernetes/kubelet/kubelet-config.json > next\n`],
  ["apply.sh", 'budget="apiVersion: policy/v1beta1\nkind: PodDisruptionBudget"\nkubectl apply -f - <<< "$budget"\n'],
  ["user-data", "#include\nhttps://example.com/user-data\n"],
])("%s cannot be read, and does not pass", async (name, text) => {
  const { summary } = await check([folderWith({ [name]: text })], {});
  expect(summary).toMatchObject({ objects: 1, notInspected: 1 });
});

test("what a shell puts into a written object is unknown, and so is what it appends", async () => {
  const pod = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: $name\nspec:\n  replicas: $(nproc --all)\n";
  const folder = folderWith({ "deploy.sh": `cat > d.yaml <<EOF\n${pod}EOF\ncat template >> d.yaml\n` });
  expect((await check([folder], {})).summary).toMatchObject({ objects: 1, blocking: 0 });
});

test("an object that a script writes excuses no other, and its own pods are judged in their namespace", async () => {
  const namespace = (name, level) =>
    `apiVersion: v1\nkind: Namespace\nmetadata: { name: ${name}, labels: { pod-security.kubernetes.io/enforce: ${level} } }\n`;
  const pod = (name, namespace) =>
    `apiVersion: v1\nkind: Pod\nmetadata: { name: ${name}, namespace: ${namespace} }\nspec: { hostPID: true, containers: [{ name: a, image: a }] }\n`;
  const folder = folderWith({
    "test.sh": `kubectl apply -f - <<EOF\n${namespace("kube-system", "privileged")}---\n${pod("written", "kube-public")}EOF\n`,
    "all.yaml": `${namespace("kube-public", "privileged")}---\n${pod("declared", "kube-system")}`,
  });
  const { findings } = await check([folder], {});
  expect(findings.filter(({ level }) => level === "mandatory")).toMatchObject([
    { rule: "pod-security", name: "declared" },
  ]);
});

test("text that aliases multiply is refused at the limit", async () => {
  const files = `  - &a { content: ${"a".repeat(2 ** 22)} }\n${"  - *a\n".repeat(40)}`;
  const { findings } = await check([folderWith({ "init.yaml": `write_files:\n${files}` })], {});
  expect(findings).toMatchObject([{ verdict: "not-inspected", message: expect.stringContaining("past the limit") }]);
});

test.each([
  ["hcloud:index/server:Server", { userData: "cluster:\n  proxy: { mode: ipvs }\n" }, "kube-proxy-mode"],
  [
    "rancher2:index/clusterV2:ClusterV2",
    { rkeConfig: { machineGlobalConfig: "kube-proxy-arg: [proxy-mode=ipvs]" } },
    "kube-proxy-mode",
  ],
  [
    "talos:machine/configurationApply:ConfigurationApply",
    { configPatches: ['[{"op":"add","path":"/cluster/proxy/mode","value":"ipvs"}]'] },
    "kube-proxy-mode",
  ],
  [
    "kubernetes:provisioning.cattle.io/v1:Cluster",
    { apiVersion: "provisioning.cattle.io/v1", kind: "Cluster", spec: { rkeConfig: { machineGlobalConfig: unknown } } },
    "coverage",
  ],
])("the settings of %s are seen at preview", async (type, props, rule) => {
  const [violations] = await operate([resource(props, type)]);
  expect(violations.map(({ name }) => name)).toEqual([rule]);
});
