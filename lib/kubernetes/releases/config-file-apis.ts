import type { ApiLifecycle } from "./api-lifecycle";

type Row = [apiVersion: string, kinds: string[], lifecycle: Omit<ApiLifecycle, "servedByDefault" | "configFile">];

const KUBEADM = ["InitConfiguration", "ClusterConfiguration", "JoinConfiguration"];
const SCHEDULER = ["KubeSchedulerConfiguration"];

/**
 * Formats of configuration files that lost a version, and what replaced each. Upstream keeps no data on these, so the
 * minors are from its release notes.
 */
export const CONFIG_FILE_APIS: readonly Row[] = [
  ["kubeadm.k8s.io/v1alpha3", KUBEADM, { removed: 14 }],
  ["kubeadm.k8s.io/v1beta1", KUBEADM, { removed: 22 }],
  ["kubeadm.k8s.io/v1beta2", KUBEADM, { deprecated: 24, removed: 27 }],
  ["kubeadm.k8s.io/v1beta3", KUBEADM, { introduced: 22, deprecated: 31, removed: 37 }],
  ["kubeadm.k8s.io/v1beta4", [...KUBEADM, "ResetConfiguration", "UpgradeConfiguration"], { introduced: 31 }],

  ["kubescheduler.config.k8s.io/v1alpha1", SCHEDULER, { removed: 19 }],
  ["kubescheduler.config.k8s.io/v1alpha2", SCHEDULER, { removed: 19 }],
  ["kubescheduler.config.k8s.io/v1beta1", SCHEDULER, { removed: 23 }],
  ["kubescheduler.config.k8s.io/v1beta2", SCHEDULER, { deprecated: 25, removed: 28 }],
  ["kubescheduler.config.k8s.io/v1beta3", SCHEDULER, { deprecated: 26, removed: 29 }],
  ["kubescheduler.config.k8s.io/v1", SCHEDULER, {}],

  ["audit.k8s.io/v1alpha1", ["Policy"], { deprecated: 13, removed: 24 }],
  ["audit.k8s.io/v1beta1", ["Policy"], { deprecated: 13, removed: 24 }],
  ["audit.k8s.io/v1", ["Policy"], {}],

  [
    "apiserver.config.k8s.io/v1alpha1",
    ["WebhookAdmission"],
    { deprecated: 17, removed: 36, renamedToKind: "WebhookAdmissionConfiguration" },
  ],
  ["apiserver.config.k8s.io/v1", ["WebhookAdmissionConfiguration"], {}],
];
