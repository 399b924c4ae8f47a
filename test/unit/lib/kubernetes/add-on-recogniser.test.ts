import { BUILT_IN_ADD_ONS } from "../../../../lib/kubernetes/add-ons/catalogue";
import lifetimes from "../../../../lib/kubernetes/add-ons/lifetimes.generated.json";
import { AddOnRecogniser } from "../../../../lib/kubernetes/add-ons/recogniser";
import { RELEASE_TABLES } from "../../../../lib/kubernetes/add-ons/tables";

const DIGEST = `sha256:${"0".repeat(64)}`;

function recognise(image, name = "main") {
  const [[, found] = []] = AddOnRecogniser.of().inPod([{ name, image }], {});
  return found && [found.addOn.name, found.version && Object.values(found.version).join(".")].join(" ").trim();
}

test.each([
  ["rancher/mirrored-cilium-cilium:v1.19.6", "cilium 1.19.6"],
  ["rancher/mirrored-calico-node:v3.32.1", "calico 3.32.1"],
  ["rancher/hardened-calico:v3.32.1-build20260819", "calico 3.32.1"],
  ["rancher/hardened-coredns:v1.14.7-build20260819", "coredns 1.14.7"],
  ["rancher/mirrored-coredns-coredns:1.12.0", "coredns 1.12.0"],
  ["rancher/mirrored-library-traefik:3.3.6", "traefik 3.3.6"],
  ["rancher/hardened-k8s-metrics-server:v0.9.0-build20260819", "metrics-server 0.9.0"],
  ["rancher/nginx-ingress-controller:v1.14.5-hardened2", "ingress-nginx 1.14.5"],
  ["rancher/hardened-cluster-autoscaler:v1.10.3-build20260819", "cluster-proportional-autoscaler 1.10.3"],
  ["602401143452.dkr.ecr.eu-west-1.amazonaws.com/eks/coredns:v1.11.4-eksbuild.2", "coredns 1.11.4"],
  ["mcr.microsoft.com/oss/istio/pilot:1.26.2-distroless", "istio 1.26.2"],
  ["mcr.microsoft.com/containernetworking/cilium/cilium:v1.17.4-250610", "cilium 1.17.4"],
  ["gke.gcr.io/k8s-dns-kube-dns-amd64:1.23.0-gke.9", "kube-dns 1.23.0"],
  ["registry.redhat.io/openshift4/ose-cluster-autoscaler-rhel9:v4.16", "cluster-autoscaler"],
  ["registry.redhat.io/openshift-gitops-1/argocd-rhel8:v2.14.0", "argo-cd"],
  ["ghcr.io/siderolabs/flannel:v0.26.7", "flannel 0.26.7"],
  ["quay.io/k0sproject/calico-node:v3.29.3-0", "calico 3.29.3"],
  ["bitnami/cert-manager:1.18.2-debian-12-r0", "cert-manager 1.18.2"],
  ["bitnami/fluxcd-kustomize-controller:1.6.0", "flux 2.6.0"],
  ["cgr.dev/example.com/istio-pilot-fips:1.28.1", "istio 1.28.1"],
  ["cgr.dev/example.com/cert-manager-controller-fips:1.20", "cert-manager 1.20.0"],
  [`mirror.example.com:5000/quay.io/cilium/cilium:v1.20.1@${DIGEST}`, "cilium 1.20.1"],
  ["mirror.example.com/all/quay.io_jetstack_cert-manager-controller:v1.21.0", "cert-manager 1.21.0"],
  ["cr.l5d.io/linkerd/controller:stable-2.14.10", "linkerd 2.14.10"],
  ["rancher/mirrored-calico-envoy-gateway:v3.32.1", undefined],
  ["rancher/mirrored-cilium-cilium-envoy:v1.36.9", undefined],
  ["rancher/mirrored-longhornio-csi-attacher:v4.11.0", undefined],
  ["quay.io/gogatekeeper/gatekeeper:3.12.0", undefined],
  ["registry.example.com/flights/pilot:1.28.0", undefined],
  ["mcr.microsoft.com/oss/calico/node:release-v3.26", "calico 3.26.0"],
  ["docker.io/amazon/aws-alb-ingress-controller:v1.1.9", "aws-load-balancer-controller 1.1.9"],
  ["registry.k8s.io/sig-storage/nfsplugin:v4.11.0", "csi-driver-nfs 4.11.0"],
  ["rancher/mirrored-cloud-provider-vsphere-csi-release-syncer:v3.7.2", undefined],
  ["constructor", undefined],
])("%s is %s", (image, expected) => expect(recognise(image)).toBe(expected));

test("OpenShift's own images are known by their container's name, and only those", () => {
  expect(recognise(`quay.io/openshift-release-dev/ocp-v4.0-art-dev@${DIGEST}`, "dns")).toBe("coredns");
  expect(recognise(`registry.example.com/api@${DIGEST}`, "dns")).toBeUndefined();
});

test("every table is of a known add-on, and has a source, a date and well-formed facts", () => {
  const date = /^20\d\d-\d\d-\d\d$/;
  for (const [name, tables] of [RELEASE_TABLES, lifetimes].flatMap(Object.entries)) {
    expect(BUILT_IN_ADD_ONS.map((addOn) => addOn.name)).toContain(name);
    for (const { tested = {}, endOfLife = {}, ...source } of tables) {
      expect(source).toEqual({ source: expect.stringMatching(/^https:/), date: expect.stringMatching(date) });
      for (const row of Object.entries(tested)) expect(row.join(" ")).toMatch(/^\d+(\.\d+){1,2} 1\.\d+(-1\.\d+)?$/);
      for (const end of Object.values(endOfLife)) if (end !== true) expect(end).toMatch(date);
    }
  }
});
