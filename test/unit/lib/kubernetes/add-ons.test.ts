import { AddOnRecogniser } from "../../../../lib/kubernetes/add-ons/recogniser";
import { providerOf } from "../../../../lib/kubernetes/releases/providers";
import { endOfSupport, isSupported } from "../../../../lib/kubernetes/releases/support";
import { DEFAULT_MINOR, OLDEST_MINOR } from "../../../../lib/kubernetes/version";

test.each([
  ["quay.io/cilium/cilium", "cni cilium"],
  ["mirror.example.com/quay.io/calico/node", "cni calico"],
  ["602401143452.dkr.ecr.eu-west-1.amazonaws.com/amazon-k8s-cni", "cni aws-vpc-cni"],
  ["public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver", "csi aws-ebs-csi-driver"],
  ["mcr.microsoft.com/oss/kubernetes-csi/azuredisk-csi", "csi azuredisk-csi"],
  ["registry.k8s.io/ingress-nginx/controller", "ingress ingress-nginx"],
  ["nvcr.io/nvidia/gpu-operator", "gpu nvidia-gpu-operator"],
  ["gcr.io/istio-release/pilot", "mesh istio"],
  ["velero/velero", "backup velero"],
  ["quay.io/prometheus/prometheus", "observability prometheus"],
  ["quay.io/cilium/operator-generic", undefined],
  ["registry.k8s.io/sig-storage/csi-provisioner", undefined],
  ["quay.io/prometheus-operator/prometheus-config-reloader", undefined],
  ["velero/velero-plugin-for-csi", undefined],
  ["node", undefined],
  ["registry.example.com/risk/not-grafana", undefined],
])("%s is %s", (image, expected) => {
  const addOn = AddOnRecogniser.of().inImage(image);
  expect(addOn && `${addOn.category} ${addOn.name}`).toBe(expected);
});

test.each([
  ["eks.amazonaws.com/role-arn", "AWS"],
  ["karpenter.k8s.aws/v1", "AWS"],
  ["alb.ingress.kubernetes.io/scheme", "AWS"],
  ["service.beta.kubernetes.io/aws-load-balancer-type", "AWS"],
  ["disk.csi.azure.com", "Azure"],
  ["cloud.google.com/gke-nodepool", "Google Cloud"],
  ["europe-docker.pkg.dev", "Google Cloud"],
  ["kubernetes.io/gce-pd", "Google Cloud"],
  ["topology.kubernetes.io/zone", undefined],
  ["example.com/aws-account", undefined],
  ["notgoogle.com/team", undefined],
  ["laws", undefined],
])("%s is a name of %s", (name, provider) => expect(providerOf(name)).toBe(provider));

test("support ends after its last day, and is not guessed at", () => {
  expect(["2027-10-28", "2027-10-29"].map((day) => isSupported(37, day))).toEqual([true, false]);
  expect([isSupported(20, "2027-01-01"), isSupported(99, "2027-01-01")]).toEqual([false, undefined]);
  for (let minor = OLDEST_MINOR; minor <= DEFAULT_MINOR; minor++) expect(endOfSupport(minor)).toBeDefined();
});
