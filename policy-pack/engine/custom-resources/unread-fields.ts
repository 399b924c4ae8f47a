import { NAMES_FLAGS } from "../../../lib/kubernetes/command-lines";
import { manifestAt } from "../../../lib/kubernetes/manifest";
import { apiLifecycle } from "../../../lib/kubernetes/releases/apis";
import { Field, isMap, textOf, UNKNOWN, type Key } from "../../../lib/util/field";
import type { Gap } from "./gap";
import { gapOfKind } from "./unread-kinds";

const EXCEPT = "then record an exception for the rule `coverage`.";

const CHART: Gap = {
  reason: "It names a Helm chart that was not rendered.",
  fix: `Render the chart with these values and check that, ${EXCEPT}`,
  showsInCluster: true,
};
const REPOSITORY: Gap = {
  reason: "It names a folder in a repository, whose objects were not read.",
  fix: `Check that folder, ${EXCEPT}`,
  showsInCluster: true,
};
const REMOTE_TASK: Gap = {
  reason: "It runs a task or a pipeline from somewhere else, whose pods were not read.",
  fix: `Check that task or pipeline, ${EXCEPT}`,
  showsInCluster: true,
};
const OBJECT: Gap = {
  reason: "It holds a Kubernetes object that was not read.",
  fix: `Check that object as a file of its own, ${EXCEPT}`,
  showsInCluster: true,
};
const PRIVILEGE: Gap = {
  reason: "It gives pods access to the node, in a form that no rule reads.",
  fix: `Check the pods that its operator creates with --context, ${EXCEPT}`,
  showsInCluster: true,
};
const NODE_SETTINGS: Gap = {
  reason: "It holds settings of the kubelet or the control plane, in a form that no rule reads.",
  fix: `Check the configuration that it results in, ${EXCEPT}`,
};

type Fields = Record<string, unknown>;
type Sign = readonly [keys: string, gap: Gap, matches: (value: unknown, siblings: Fields) => boolean];

const hasKey = (value: unknown, pattern: RegExp) => isMap(value) && Object.keys(value).some((key) => pattern.test(key));
const isFilled = (value: unknown) =>
  value === UNKNOWN ||
  (typeof value === "object" ? Object.keys(value ?? {}).length > 0 : typeof value === "string" && value !== "");
const isOn = (value: unknown) => value === true || value === "true" || value === UNKNOWN;
const isAddress = (value: unknown) => value === UNKNOWN || /^(?:(?:https?|ssh|git|oci):\/\/|git@)/.test(textOf(value));

/** A dashboard has charts too, but none that comes with a version or from a repository. */
const OF_HELM = /repo|version|revision|^(?:url|sourceRef|values|releaseName)$/i;
const namesChart = (value: unknown, siblings: Fields) =>
  isFilled(value) && [siblings, value].flat().some((part) => hasKey(part, OF_HELM));
const FOLDER = /^(?:paths?|dir)$/;

/** A reference has no content, a pod is found by its shape, and a claim's template is part of its owner. */
function isObjectToJudge(object: Fields): boolean {
  const manifest = manifestAt(Field.root(object));
  if (!manifest || manifest.kind === "Pod" || manifest.kind === "PersistentVolumeClaim") return false;
  const hasContent = isMap(object.spec) || (isMap(object.metadata) && Object.keys(object).length > 3);
  return hasContent && (apiLifecycle(manifest.apiVersion, manifest.kind) ?? gapOfKind(manifest)) !== undefined;
}

const NAMES_NODE_SETTINGS = /^(?:kubelet|apiServer|kubeAPIServer)[A-Za-z]*(?:Args|FeatureGates|Config(?:uration)?)$/;

/** Fields that mean the same in any kind. Each needs more than its name where the name alone is common. */
const SIGNS: readonly Sign[] = [
  ["chart charts chartName", CHART, namesChart],
  ["chartRef chartPath chartURL chartUrl remoteChart helmChart helmCharts helmReleases", CHART, isFilled],
  [
    "repo repoURL repoUrl repository gitRepo gitRepository gitURL gitUrl",
    REPOSITORY,
    (value, siblings) =>
      isAddress(isMap(value) ? value.url : value) && [siblings, value].some((part) => hasKey(part, FOLDER)),
  ],
  [
    "git",
    REPOSITORY,
    (value, siblings) => isMap(value) && isAddress(value.url) && [siblings, value].some((part) => hasKey(part, FOLDER)),
  ],
  [
    "sourceRef",
    REPOSITORY,
    (value, siblings) => isMap(value) && /^(?:Git|OCI)Repository$/.test(textOf(value.kind)) && hasKey(siblings, FOLDER),
  ],
  [
    "taskRef pipelineRef ref",
    REMOTE_TASK,
    (value) => isMap(value) && (/^(?:git|bundles|hub|http)$/.test(textOf(value.resolver)) || isFilled(value.bundle)),
  ],
  ["apiVersion", OBJECT, (_value, siblings) => isObjectToJudge(siblings)],
  ["privileged hostNetwork hostPID hostIPC", PRIVILEGE, isOn],
  // With a containerPath, it is the mount of a node that is itself a container.
  [
    "hostPath",
    PRIVILEGE,
    (value, siblings) => isFilled(isMap(value) ? value.path : value) && !("containerPath" in siblings),
  ],
  [
    "capabilities",
    PRIVILEGE,
    (value) =>
      isMap(value) &&
      Array.isArray(value.add) &&
      value.add.some((name) => /^(?:CAP_)?(?:ALL$|SYS_(?!CHROOT)|NET_(?!BIND)|BPF$)/.test(textOf(name))),
  ],
  [
    "rancherKubernetesEngineConfig kubeletConfig kubeletConfiguration kubeletArgs kubeletExtraArgs kubeletExtraConfig extraKubeletArgs kubelet-arg " +
      "kubeadmConfigSpec kubeadmConfigPatches apiServerArgs apiServerExtraArgs kube-apiserver-arg",
    NODE_SETTINGS,
    isFilled,
  ],
  // A variable of a Cluster API topology.
  ["name", NODE_SETTINGS, (name, { value }) => NAMES_NODE_SETTINGS.test(textOf(name)) && isFilled(value)],
  [
    "userData userDataBase64 customData",
    NODE_SETTINGS,
    (value) => gapInText(Buffer.from(textOf(value), "base64").toString()) === NODE_SETTINGS,
  ],
  // Monitoring agents use these names for what they scrape.
  [
    "kubelet apiServer apiserver kubeAPIServer kubeApiServer kubeControllerManager kubeScheduler kubeProxy",
    NODE_SETTINGS,
    (value) =>
      hasKey(value, /args$|flags$|^feature-?gates$|^(?:extraConfig|maxPods|cgroupDriver)$|^eviction|Reserved$/i),
  ],
];

const SIGN_BY_KEY = new Map(SIGNS.flatMap((sign) => sign[0].split(" ").map((key) => [key, sign] as const)));

/** As a patch sets it. */
const PRIVILEGE_IN_TEXT = /\b(?:privileged|host(?:Network|PID|IPC))["']?(?:,?\s+"?value"?)?: *true\b/;
const NODE_SETTINGS_IN_TEXT = /\bkubeadm (?:init|join)\b|\bkind: *KubeletConfiguration/;

function gapInText(text: string): Gap | undefined {
  if (text.length < 20) return undefined;
  if (NAMES_FLAGS.test(text) || NODE_SETTINGS_IN_TEXT.test(text)) return NODE_SETTINGS;
  const isObject = text.includes("\n") && /^[ -]*apiVersion: *\S*v\d/m.test(text) && /^[ -]*metadata:/m.test(text);
  return isObject ? OBJECT : PRIVILEGE_IN_TEXT.test(text) ? PRIVILEGE : undefined;
}

/** These describe the object, and configure nothing. */
const NOT_SETTINGS = new Set(["metadata", "status", "description", "annotations"]);

/** Calls `found` with the keys that lead to each field that deploys or configures something. */
export function findUnreadFields(
  value: unknown,
  found: (keys: readonly Key[], gap: Gap) => void,
  keys: Key[] = [],
): void {
  if (typeof value === "string") {
    const gap = gapInText(value);
    if (gap) found(keys, gap);
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => {
      keys.push(index);
      findUnreadFields(item, found, keys);
      keys.pop();
    });
  } else if (isMap(value)) {
    for (const key in value) {
      if (NOT_SETTINGS.has(key) || (keys.length === 0 && key === "apiVersion")) continue;
      keys.push(key);
      const sign = SIGN_BY_KEY.get(key);
      if (sign?.[2](value[key], value)) found(keys, sign[1]);
      else findUnreadFields(value[key], found, keys);
      keys.pop();
    }
  }
}
