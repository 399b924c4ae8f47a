import { deprecatedApi } from "../../../../../policy-pack/rules/upgrade/deprecated-api";
import { definition, versionWith, widget } from "../../support/definitions";
import { configMap, deployment, object } from "../../support/objects";
import { advisory, mandatory, ruleTable } from "../../support/rule-table";

const deviceClass = object("resource.k8s.io/v1beta1", "DeviceClass");
const bundle = object("certificates.k8s.io/v1beta1", "ClusterTrustBundle");
const endpoints = (metadata) => object("v1", "Endpoints", {}, metadata);

const CURRENT = versionWith({ type: "object" });
const DEPRECATED = { ...CURRENT, name: "v1beta1", storage: false, deprecated: true };

ruleTable(deprecatedApi, {
  passing: {
    "a custom resource in a current version": { given: [definition([CURRENT, DEPRECATED]), widget({})] },
    "a stable API": { given: deployment() },
    "a beta before its deprecation": { given: deviceClass, settings: { target: 34 } },
    "a removed API, which another rule reports": { given: deviceClass, settings: { target: 38 } },
    "betas that are not built in": {
      given: [object("gateway.networking.k8s.io/v1beta1", "Gateway"), object("metrics.k8s.io/v1beta1", "PodMetrics")],
    },
    "Endpoints that the control plane keeps": {
      given: [
        endpoints({ labels: { "endpoints.kubernetes.io/managed-by": "endpoint-controller" } }),
        endpoints({ annotations: { "endpoints.kubernetes.io/last-change-trigger-time": "2026-01-01T00:00:00Z" } }),
        endpoints({ name: "kubernetes", namespace: "default" }),
      ],
    },
  },
  failing: {
    "a version that its definition deprecates": {
      given: [definition([CURRENT, DEPRECATED]), widget({}, "v1beta1")],
      settings: { profile: "regulated" },
      finds: mandatory("apiVersion", { message: "has deprecated" }),
    },
    "a definition's only version": {
      given: [definition([{ ...DEPRECATED, storage: true }]), widget({}, "v1beta1")],
      settings: { profile: "regulated" },
      finds: advisory("apiVersion", { fix: "no other version" }),
    },
    "a deprecated beta": {
      given: deviceClass,
      finds: advisory("apiVersion", { message: "since 1.35, and goes in 1.38", fix: "Use resource.k8s.io/v1." }),
    },
    "the same, when regulated": {
      given: deviceClass,
      settings: { profile: "regulated" },
      finds: mandatory("apiVersion"),
    },
    "a beta whose successor the cluster lacks today, even when regulated": {
      given: bundle,
      settings: { profile: "regulated", cluster: { version: 36, featureGates: {} } },
      finds: advisory("apiVersion", { fix: "certificates.k8s.io/v1 once the cluster is on 1.37" }),
    },
    "a beta with no successor, even when regulated": {
      given: object("coordination.k8s.io/v1beta1", "LeaseCandidate"),
      settings: { profile: "regulated" },
      finds: advisory("apiVersion", { fix: "no later version" }),
    },
    "Endpoints that someone wrote": { given: endpoints(), finds: advisory("apiVersion", { fix: "EndpointSlice" }) },
    "kubeadm's old format in its ConfigMap": {
      given: configMap({
        ClusterConfiguration: { apiVersion: "kubeadm.k8s.io/v1beta3", kind: "ClusterConfiguration" },
      }),
      settings: { target: 36 },
      finds: advisory("data.ClusterConfiguration.apiVersion", { message: "goes in 1.37", fix: "v1beta4" }),
    },
    "a format whose kind was renamed": {
      given: { apiVersion: "apiserver.config.k8s.io/v1alpha1", kind: "WebhookAdmission" },
      settings: { target: 35 },
      finds: advisory("apiVersion", { fix: "apiserver.config.k8s.io/v1 WebhookAdmissionConfiguration" }),
    },
  },
});
