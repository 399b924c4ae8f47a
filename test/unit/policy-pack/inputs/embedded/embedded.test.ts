import { gzipSync } from "node:zlib";
import { dump } from "js-yaml";
import { UNKNOWN } from "../../../../../lib/util/field";
import { cgroupV1 } from "../../../../../policy-pack/rules/nodes/cgroup-v1";
import { subjectsInText } from "../../../../../policy-pack/inputs/files/text-subjects";
import { configMap, kubeletConfig, object } from "../../support/objects";
import { assess, script } from "../../support/rule-table";

// One fault, in each place where people keep a node's configuration.
const config = dump(kubeletConfig({ failCgroupV1: false }));
const heredoc = `#!/bin/bash\nset -e\ncat <<EOF | sudo tee /etc/kubelet.yaml\n${config}EOF\nsystemctl restart kubelet\n`;
const cloudConfig = (fields) => `#cloud-config\n${dump(fields)}`;
const base64 = (content) => Buffer.from(content).toString("base64");
const mime = (type, body) =>
  `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="//"\n\n--//\nContent-Type: ${type}\n\n${body}\n--//--\n`;
const kubeadmSpec = { joinConfiguration: { nodeRegistration: { kubeletExtraArgs: { "fail-cgroupv1": "false" } } } };
const clusterApi = (kind, spec) => object("bootstrap.cluster.x-k8s.io/v1beta1", kind, { spec });

const findingsIn = async (given) =>
  (await assess([cgroupV1], given)).findings.map(({ rule, verdict, path }) => `${rule} ${verdict} ${path}`);

test.each([
  [
    "a ConfigMap, as JSON",
    configMap({ kubelet: JSON.stringify(kubeletConfig({ failCgroupV1: false })) }),
    "data.kubelet.failCgroupV1",
  ],
  [
    "a ConfigMap's second document",
    configMap({ all: `apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n---\n${config}` }),
    "data.all.failCgroupV1",
  ],
  ["a script in a ConfigMap", configMap({ "setup.sh": heredoc }), 'data["setup.sh"].failCgroupV1'],
  [
    "Cluster API's flags",
    clusterApi("KubeadmConfigTemplate", { template: { spec: kubeadmSpec } }),
    "spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs.fail-cgroupv1",
  ],
  [
    "Cluster API's files",
    clusterApi("KubeadmConfig", { files: [{ path: "/etc/k.yaml", content: base64(config), encoding: "base64" }] }),
    "spec.files[0].content.failCgroupV1",
  ],
  [
    "Cluster API's commands",
    clusterApi("KubeadmConfig", { preKubeadmCommands: [heredoc] }),
    "spec.preKubeadmCommands[0].failCgroupV1",
  ],
  ["a here-document", script(heredoc), "script.failCgroupV1"],
  [
    "an indented here-document",
    script(`cat >k.yaml <<-'END'\n${config.replace(/^(?=.)/gm, "\t")}\tEND`),
    "script.failCgroupV1",
  ],
  ["a script with CRLF", script(heredoc.replaceAll("\n", "\r\n")), "script.failCgroupV1"],
  ["printf", script(`printf '${config.replaceAll("\n", "\\n")}' > k.yaml`), "script.failCgroupV1"],
  [
    "a systemd drop-in",
    script(`cat > 20.conf <<EOF\n[Service]\nEnvironment="KUBELET_EXTRA_ARGS=--fail-cgroupv1=false"\nEOF`),
    'script["--fail-cgroupv1"]',
  ],
  [
    "EKS's bootstrap script",
    script("/etc/eks/bootstrap.sh prod --kubelet-extra-args '--fail-cgroupv1=false'"),
    'script["--fail-cgroupv1"]',
  ],
  [
    "cloud-config's files",
    script(cloudConfig({ write_files: [{ path: "/k.yaml", content: base64(gzipSync(config)), encoding: "gz+b64" }] })),
    "script.write_files[0].content.failCgroupV1",
  ],
  [
    "cloud-config's commands",
    script(cloudConfig({ runcmd: [["sh", "-c", heredoc]] })),
    "script.runcmd[0].failCgroupV1",
  ],
  ["compressed user data", script(base64(gzipSync(heredoc))), "script.failCgroupV1"],
  ["a MIME part", script(mime("text/x-shellscript", heredoc)), "script.failCgroupV1"],
  [
    "an EKS NodeConfig",
    script(
      mime(
        "application/node.eks.aws",
        `---\n${dump(object("node.eks.aws/v1alpha1", "NodeConfig", { spec: { kubelet: { config: { failCgroupV1: false } } } }))}`,
      ),
    ),
    "script.spec.kubelet.config.failCgroupV1",
  ],
])("configuration is found in %s", async (_place, given, path) => {
  expect(await findingsIn(given)).toEqual([`cgroup-v1 fail ${path}`]);
});

test.each([
  [
    "a README that quotes it",
    configMap({ "README.md": `Never write this:\n\n    ${config.replaceAll("\n", "\n    ")}` }),
  ],
  ["a script that looks for the flag", script("grep -q KUBELET_EXTRA_ARGS=--fail-cgroupv1=false /etc/default/kubelet")],
  ["a script that removes the flag", script("sed -i 's/ --fail-cgroupv1=false//' /var/lib/kubelet/kubeadm-flags.env")],
  ["an unrelated script", script("#!/bin/sh\ncat <<EOF > /etc/motd\nkind: regards\nEOF\n")],
])("nothing is found in %s", async (_place, given) => {
  expect(await findingsIn(given)).toEqual([]);
});

test.each([
  ["broken YAML in a ConfigMap", configMap({ kubelet: `${config} stray: [` }), "coverage not-inspected data.kubelet"],
  [
    "configuration that a script puts together",
    script('yq -n \'{"kind": "KubeletConfiguration"}\' > k.yaml'),
    "coverage not-inspected script",
  ],
  ["a script that is not known yet", script(UNKNOWN), "coverage undetermined script"],
])("%s is never clean", async (_what, given, finding) => {
  expect(await findingsIn(given)).toEqual([finding]);
});

test("a line is counted through a script in a text block", async () => {
  const text = dump(configMap({ "setup.sh": heredoc }));
  const { findings } = await assess([cgroupV1], { $subject: () => [...subjectsInText(text, {})][0] });
  expect(text.split("\n")[findings[0].line - 1].trim()).toBe("failCgroupV1: false");
});

const truncated = base64(gzipSync(heredoc).subarray(0, -12));

test.each([
  ["user data", script(truncated), "script"],
  [
    "a cloud-config file",
    script(cloudConfig({ write_files: [{ path: "/k.sh", content: truncated, encoding: "gz+b64" }] })),
    "script.write_files[0].content",
  ],
  [
    "a Cluster API file",
    object("bootstrap.cluster.x-k8s.io/v1beta1", "KubeadmConfig", {
      spec: { files: [{ path: "/k.sh", content: truncated, encoding: "gzip+base64" }] },
    }),
    "spec.files[0].content",
  ],
])("damaged gzip in %s is not inspected, and does not pass", async (_place, given, path) => {
  const { findings, summary } = await assess([cgroupV1], given);
  expect(findings).toMatchObject([{ verdict: "not-inspected", path, message: expect.stringContaining("gzip") }]);
  expect(summary.passed).toBe(0);
});
