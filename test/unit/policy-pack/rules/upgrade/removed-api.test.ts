import { removedApi } from "../../../../../policy-pack/rules/upgrade/removed-api";
import { configMap, object } from "../../support/objects";
import { mandatory, patch, ruleTable } from "../../support/rule-table";

const flowSchema = object("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema");
const oldKubeadm = { apiVersion: "kubeadm.k8s.io/v1beta3", kind: "ClusterConfiguration" };

ruleTable(removedApi, {
  passing: {
    "a stable API": { given: object("batch/v1", "CronJob") },
    "an API in the last release that serves it": { given: flowSchema, settings: { target: 31 } },
    "a custom resource with a built-in's name": { given: object("example.com/v1beta1", "CronJob") },
    "a custom resource in a k8s.io group": { given: object("snapshot.storage.k8s.io/v1beta1", "VolumeSnapshot") },
    "the metrics API's beta version": { given: object("metrics.k8s.io/v1beta1", "PodMetrics") },
    "kubeadm's v1beta3 before 1.37": { given: oldKubeadm, settings: { target: 36 } },
  },
  failing: {
    "an API in the release that removes it": {
      given: flowSchema,
      settings: { target: 32 },
      finds: mandatory("apiVersion", { message: "removed in 1.32", fix: "Use flowcontrol.apiserver.k8s.io/v1." }),
    },
    "an API that 1.37 removes": {
      given: object("storage.k8s.io/v1beta1", "VolumeAttributesClass"),
      finds: mandatory("apiVersion", { message: "removed in 1.37", fix: "Use storage.k8s.io/v1." }),
    },
    "a kind that moved to another group": {
      given: object("extensions/v1beta1", "Ingress"),
      finds: mandatory("apiVersion", { fix: "Use networking.k8s.io/v1." }),
    },
    "a kind with no successor": {
      given: object("policy/v1beta1", "PodSecurityPolicy"),
      finds: mandatory("apiVersion", { fix: "Pod Security admission" }),
    },
    "a patch": { given: patch(object("batch/v1beta1", "CronJob")), finds: mandatory("apiVersion") },
    "kubeadm's v1beta3 in a ConfigMap": {
      given: configMap({ ClusterConfiguration: oldKubeadm }),
      finds: mandatory("data.ClusterConfiguration.apiVersion", { kind: "ConfigMap", fix: "kubeadm config migrate" }),
    },
  },
});
