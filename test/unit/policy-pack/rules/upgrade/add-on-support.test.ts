import { subjectOf } from "../../../../../policy-pack/inputs/object-subject";
import { addOnSupport } from "../../../../../policy-pack/rules/upgrade/add-on-support";
import { DIGEST, object } from "../../support/objects";
import { advisory, mandatory, ruleTable } from "../../support/rule-table";

const IMAGE = "spec.template.spec.containers[0].image";
const on = (target, more = {}) => ({ target, today: "2027-01-02", ...more });
const regulated = on(37, { profile: "regulated" });

function agent(images, { name = "agent", labels = {} } = {}) {
  const containers = [images].flat().map((image, index) => ({ name: `c${index}`, image }));
  const template = { metadata: { labels }, spec: { containers } };
  return object("apps/v1", "DaemonSet", { spec: { template } }, { name });
}

/** As it is once it has been followed, so that the only findings are this rule's. */
const deployer = (apiVersion, kind, fields) => ({
  $subject() {
    const subject = subjectOf(object(apiVersion, kind, fields));
    subject.contents.markUnderstood(subject.contents.manifests[0]);
    return subject;
  },
});
const helmRelease = (spec) => deployer("helm.toolkit.fluxcd.io/v2", "HelmRelease", { spec });
const fluxChart = (chart, version, more = {}) =>
  helmRelease({ chart: { spec: { chart, version, sourceRef: { kind: "HelmRepository", name: "charts" } } }, ...more });
const source = (kind, spec) => object("source.toolkit.fluxcd.io/v1", kind, { spec }, { name: "charts" });
const cilium = (tag) => `quay.io/cilium/cilium:${tag}`;
const own = (name, table, more = {}) => [
  { name, tables: [{ source: "CHG-1", date: "2026-01-01", ...table }], ...more },
];

ruleTable(addOnSupport, {
  passing: {
    "a release that is tested on the target": { given: agent(cilium("v1.20.3")), settings: on(36) },
    "a long-term release, although a later one has ended": {
      given: agent("public.ecr.aws/karpenter/controller:1.9.2"),
      settings: on(35, { profile: "regulated" }),
    },
    "an ordinary image": { given: agent("registry.example.com/api:1.2") },
    "a monitoring tool with no table": { given: agent("grafana/grafana:12.0.0") },
    "an image that retired-addon reports": { given: agent("registry.k8s.io/ingress-nginx/controller:v1.15.1") },
    "a patch that added the target": { given: agent("nvcr.io/nvidia/gpu-operator:v26.3.3"), settings: on(36) },
    "a release that the user has tested": {
      given: agent(cilium("v1.20.3")),
      settings: on(37, { addOns: own("cilium", { tested: { "1.20": "1.37" } }) }),
    },
    "the user's own chart of the same name": {
      given: helmRelease({ chart: { spec: { chart: "./cilium", sourceRef: { kind: "GitRepository", name: "own" } } } }),
    },
  },
  failing: {
    "an untested release, which blocks in no profile": {
      given: agent("quay.io/argoproj/argocd:v3.5.1"),
      settings: regulated,
      finds: advisory(IMAGE, {
        message:
          "argo-cd 3.5 is untested on Kubernetes 1.37, and tested on 1.33 to 1.36 (https://github.com/argoproj/argo-cd/blob/v3.6.7/docs/operator-manual/tested-kubernetes-versions.md, as of 2026-12-15).",
        fix: "Use argo-cd 3.6,",
      }),
    },
    "a release that is too new for the target": {
      given: agent(cilium("v1.20.3")),
      settings: on(31),
      finds: advisory(IMAGE, { message: "untested", fix: "Use cilium 1.18," }),
    },
    "a patch before the one that added the target": {
      given: agent("nvcr.io/nvidia/gpu-operator:v26.3.2"),
      settings: on(36),
      finds: advisory(IMAGE, { message: "untested" }),
    },
    "the end of life, even where the release is tested": {
      given: agent(cilium("v1.17.4")),
      settings: on(32, { profile: "regulated" }),
      finds: mandatory(IMAGE, {
        message: "reached its end of life on 2026-07-29 (https://endoflife.date/cilium, as of",
      }),
    },
    ...Object.fromEntries(
      [
        [cilium("v1.12.19"), "1.13", mandatory],
        ["rancher/mirrored-calico-node:v3.19.2", "3.25", mandatory],
        ["nvcr.io/nvidia/gpu-operator:v23.9.2", "24.9", mandatory],
        ["acme/gatekeeper:1.2.0", "3.11", advisory],
      ].map(([image, oldest, level]) => [
        `${image}, which is older than its source's oldest release`,
        { given: agent(image), settings: regulated, finds: level(IMAGE, { message: `It is older than ${oldest},` }) },
      ]),
    ),
    "a placeholder for a tag": {
      given: agent(cilium("0.0.0")),
      settings: regulated,
      finds: advisory(IMAGE, { message: "is unknown" }),
    },
    "an end of life that was only planned": {
      given: agent("istio/pilot:1.30.1-distroless"),
      settings: regulated,
      finds: advisory(IMAGE, { message: "was due to reach its end of life on 2026-11-30" }),
    },
    "an old release that a cloud provider builds": {
      given: agent("gke.gcr.io/cilium/cilium:v1.17.4-gke.3"),
      settings: regulated,
      finds: advisory(IMAGE, { message: "end of life", fix: "cloud provider" }),
    },
    "a release with no source": {
      given: agent(cilium("v1.99.0")),
      settings: regulated,
      finds: advisory(IMAGE, { message: "cilium 1.99 is tested on Kubernetes 1.37 is unknown" }),
    },
    ...Object.fromEntries(
      [cilium("latest"), cilium("v1.20.0-rc.1"), cilium("v1"), `quay.io/cilium/cilium@${DIGEST}`].map((image) => [
        `no version in ${image}`,
        { given: agent(image), settings: on(36), finds: advisory(IMAGE, { message: "version cannot be told" }) },
      ]),
    ),
    "a digest with a version label": {
      given: agent(`quay.io/cilium/cilium@${DIGEST}`, { labels: { "app.kubernetes.io/version": "1.19.1" } }),
      finds: advisory(IMAGE, { message: "cilium 1.19 is untested" }),
    },
    "a renamed image with the add-on's labels": {
      given: agent("mirror.example.com/pilot:1.28.2", {
        labels: { app: "istiod", "app.kubernetes.io/version": "1.28.2" },
      }),
      finds: advisory(IMAGE, { message: "istio 1.28 is untested" }),
    },
    "Flux, by its controller's version": {
      given: agent("ghcr.io/fluxcd/kustomize-controller:v1.9.1"),
      finds: advisory(IMAGE, { message: "flux 2.9 is untested" }),
    },
    "an add-on once, however many containers, workloads and charts show it": {
      given: [
        agent([cilium("v1.20.1"), cilium("v1.20.1")]),
        agent(cilium("v1.20.2"), { name: "b" }),
        fluxChart("cilium", "1.20.1"),
      ],
      finds: advisory(IMAGE, { name: "agent" }),
    },
    "a Flux chart, whose end of life never blocks": {
      given: fluxChart("cert-manager", "v1.16.x"),
      settings: regulated,
      finds: advisory("spec.chart.spec", { message: "end of life on 2025-06-10" }),
    },
    "a Flux chart in an OCIRepository": {
      given: [
        helmRelease({ chartRef: { kind: "OCIRepository", name: "charts" } }),
        source("OCIRepository", { url: "oci://quay.io/cilium/charts/cilium", ref: { tag: "1.20.1" } }),
      ],
      finds: advisory("spec.chartRef", { message: "cilium 1.20 is untested" }),
    },
    ...Object.fromEntries(
      Object.entries({
        "an open range": fluxChart("cilium", ">=1.20.0"),
        "values that choose the image": fluxChart("cilium", "1.20.1", { values: { image: { tag: "v1.14.0" } } }),
        "numbers of its own": fluxChart("argo-cd", "3.5.0"),
        "another publisher": [
          fluxChart("cilium", "1.20.1"),
          source("HelmRepository", { url: "https://charts.bitnami.com" }),
        ],
      }).map(([name, given]) => [
        `a chart with ${name} as unknown`,
        { given, settings: on(36), finds: advisory("spec.chart.spec", { message: "version cannot be told" }) },
      ]),
    ),
    "a retired add-on's chart": {
      given: fluxChart("ingress-nginx", "4.15.1"),
      finds: advisory("spec.chart.spec", { message: "ingress-nginx 1.15 is untested" }),
    },
    "an Argo CD source": {
      given: deployer("argoproj.io/v1alpha1", "Application", {
        spec: { sources: [{ path: "." }, { chart: "istiod", targetRevision: "1.28.0" }] },
      }),
      finds: advisory("spec.sources[1]", { message: "istio 1.28" }),
    },
    "a k3s chart by URL": {
      given: deployer("helm.cattle.io/v1", "HelmChart", { spec: { chart: "https://example.com/longhorn-1.12.0.tgz" } }),
      finds: advisory("spec.chart", { message: "longhorn 1.12 is untested" }),
    },
    "the user's own add-on at its end of life": {
      given: agent("mirror.example.com/acme/agent:2.4.1"),
      settings: {
        ...regulated,
        addOns: own("acme", { endOfLife: { "2.4": "2026-12-31" } }, { images: ["acme/agent"] }),
      },
      finds: mandatory(IMAGE, { message: "2026-12-31 (CHG-1" }),
    },
  },
});
