import { expectMarkedFindings } from "../../support/marked-files";

const base64 = (text) => Buffer.from(text).toString("base64");
const header = (kind) => `apiVersion: v1\nkind: ${kind}\nmetadata: { name: nodes }`;
const USER_DATA = "#cloud-config\nwrite_files: [{ content: KUBELET_EXTRA_ARGS=--container-runtime=remote }]\n";
const OLD = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: { name: a }\n";

test.each(
  Object.entries({
    "a Secret's text": `${header("Secret")}
stringData:
  password: \${KUBELET_PASSWORD}
  config.yaml: |
    kubelet-arg: [container-runtime=remote] <= removed-flag stringData["config.yaml"].kubelet-arg[0]
  kubelet: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    featureGates: { CSIMigration: true } <= feature-gate stringData.kubelet.featureGates.CSIMigration`,
    "a Secret's data, under any key": `${header("Secret")}
data:
  value: ${base64(USER_DATA)} <= removed-flag data.value.write_files[0].content["--container-runtime"]
  manifests: ${base64(OLD)} <= removed-api data.manifests[0].apiVersion
  talos: ${base64("cluster:\n  proxy: { mode: ipvs }\n")} <= kube-proxy-mode data.talos.cluster.proxy.mode`,
    "a ConfigMap's user data and binary data": `${header("ConfigMap")}
data:
  userdata: ${JSON.stringify(USER_DATA)} <= removed-flag data.userdata.write_files[0].content["--container-runtime"]
binaryData:
  all.yaml: ${base64(OLD)} <= removed-api binaryData["all.yaml"][0].apiVersion`,
    "a script that starts a component": `${header("ConfigMap")}
data:
  start.sh: |
    #!/bin/sh
    exec kubelet --container-runtime=remote <= removed-flag data["start.sh"]["--container-runtime"]`,
    "a virtual machine's user data": `${header("Secret")}
stringData: { userdata: "## template: jinja\\n#cloud-config\\n{% if a %}\\npassword: a\\n{% endif %}" }`,
    "a ConfigMap that only has the label of Helm's records": `apiVersion: v1
kind: ConfigMap
metadata: { name: channel, labels: { owner: helm } }
data: { release: stable }`,
  }),
)("%s", (_, text) => expectMarkedFindings(text));
