import { UNKNOWN } from "../../../../../lib/util/field";
import { staticPodApiReference } from "../../../../../policy-pack/rules/nodes/static-pod-api-reference";
import { container, pod, staticPod } from "../../support/objects";
import { mandatory, ruleTable, script, undetermined } from "../../support/rule-table";

const volume = (source) => staticPod({ volumes: [{ name: "data", ...source }] });
const projected = (source) => volume({ projected: { sources: [source] } });
const secretVolume = { volumes: [{ name: "tls", secret: { secretName: "tls" } }] };

const refusedVolumes = ["configMap", "secret", "persistentVolumeClaim", "ephemeral", "csi", "azureFile", "glusterfs"];
const refusedSources = ["configMap", "secret", "serviceAccountToken", "clusterTrustBundle", "podCertificate"];

ruleTable(staticPodApiReference, {
  passing: {
    "an ordinary pod with a Secret": { given: pod(secretVolume) },
    "a pod that the kubelet got from the API": {
      given: pod(secretVolume, { annotations: { "kubernetes.io/config.source": "api" } }),
    },
    "a reference before 1.34": { given: staticPod(secretVolume), settings: { target: 33 } },
    "host files": { given: volume({ hostPath: { path: "/etc/ssl" } }) },
    "a volume with no source": { given: volume({}) },
    "the downward API": { given: projected({ downwardAPI: { items: [] } }) },
    "iSCSI without a Secret": { given: volume({ iscsi: { iqn: "iqn.2026-01.com.example:data" } }) },
    "an empty service account name": { given: staticPod({ serviceAccountName: "" }) },
    "an empty list of claims": { given: staticPod({ resourceClaims: [] }) },
  },
  failing: {
    ...Object.fromEntries(
      refusedVolumes.map((type) => [
        `a ${type} volume`,
        { given: volume({ [type]: {} }), finds: mandatory(`spec.volumes[0].${type}`) },
      ]),
    ),
    ...Object.fromEntries(
      refusedSources.map((type) => [
        `a projected ${type}`,
        { given: projected({ [type]: {} }), finds: mandatory(`spec.volumes[0].projected.sources[0].${type}`) },
      ]),
    ),
    "a volume's own Secret": {
      given: volume({ iscsi: { secretRef: { name: "chap" } } }),
      finds: mandatory("spec.volumes[0].iscsi.secretRef"),
    },
    "a service account by its older field": {
      given: staticPod({ serviceAccount: "agent" }),
      finds: mandatory("spec.serviceAccount"),
    },
    "every reference at once": {
      given: staticPod({
        serviceAccountName: "agent",
        resourceClaims: [{ name: "gpu" }],
        imagePullSecrets: [{ name: "registry" }],
        initContainers: [container({ envFrom: [{ configMapRef: { name: "settings", optional: true } }] })],
        containers: [container({ env: [{ name: "TOKEN", valueFrom: { secretKeyRef: { name: "token", key: "a" } } }] })],
      }),
      finds: [
        mandatory("spec.serviceAccountName"),
        mandatory("spec.resourceClaims[0]"),
        mandatory("spec.imagePullSecrets[0]"),
        mandatory("spec.initContainers[0].envFrom[0].configMapRef", { message: "a ConfigMap" }),
        mandatory("spec.containers[0].env[0].valueFrom.secretKeyRef", { message: "a Secret" }),
      ],
    },
    "a Secret whose name is unknown": {
      given: staticPod({ imagePullSecrets: [{ name: UNKNOWN }] }),
      finds: mandatory("spec.imagePullSecrets[0]"),
    },
    "an unknown list as undetermined, and the rest as usual": {
      given: staticPod({ volumes: UNKNOWN, serviceAccountName: "agent" }),
      finds: [mandatory("spec.serviceAccountName"), undetermined("spec.volumes")],
    },
    "a pod that a script writes to the kubelet's folder": {
      given: script(`cat > /etc/kubernetes/manifests/vip.yaml <<'EOF'\n${JSON.stringify(pod(secretVolume))}\nEOF\n`),
      finds: mandatory("script.spec.volumes[0].secret"),
    },
  },
});
