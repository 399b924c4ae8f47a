import type { GroupKind } from "../../../lib/kubernetes/manifest";
import type { Gap } from "./gap";

const DEPLOYS: Gap = {
  reason: "It deploys objects that were not read.",
  fix: "Render what it deploys and check that, then record an exception for the rule `coverage`.",
  showsInCluster: true,
};

const INSTALLS: Gap = {
  reason: "Its operator installs an add-on whose pods were not read, and which may have access to the nodes.",
  fix: "Check a cluster that runs it with --context, then record an exception for the rule `coverage`.",
  showsInCluster: true,
};

const CONFIGURES: Gap = {
  reason: "It sets the version or the settings of a cluster or its nodes, in a form that no rule reads.",
  fix: "Check that cluster with --context, then record an exception for the rule `coverage`.",
};

const NOT_BUILT: Gap = {
  reason: "This kustomization was read as a single file, so what it lists and patches was not built.",
  fix: "Give `plimsoll check` its folder. The file must be named kustomization.yaml.",
};

/**
 * By API group, the kinds whose whole purpose is something that is not in the object. A kind that holds its objects
 * inline needs no row, since its fields give it away. An adapter for a kind overrides its row.
 */
const UNREAD_KINDS: Readonly<Record<string, readonly (readonly [kinds: RegExp, gap: Gap])[]>> = {
  "addons.cluster.x-k8s.io": [[/^Helm(?:Chart|Release)Proxy$/, DEPLOYS]],
  "apiextensions.crossplane.io": [[/^Composition$/, DEPLOYS]],
  "app.terraform.io": [[/^(?:Workspace|Module)$/, DEPLOYS]],
  "application.giantswarm.io": [[/^App$/, DEPLOYS]],
  "apps.kubermatic.k8c.io": [[/^ApplicationInstallation$/, DEPLOYS]],
  "apps.open-cluster-management.io": [[/^(?:Subscription|HelmRelease)$/, DEPLOYS]],
  "argoproj.io": [[/^Application(?:Set)?$/, DEPLOYS]],
  "config.projectsveltos.io": [[/^(?:(?:Cluster)?Profile|ClusterPromotion)$/, DEPLOYS]],
  "config.terraform.padok.cloud": [[/^TerraformLayer$/, DEPLOYS]],
  "configmanagement.gke.io": [[/^ConfigManagement$/, DEPLOYS]],
  "configsync.gke.io": [[/^(?:Root|Repo)Sync$/, DEPLOYS]],
  "core.oam.dev": [[/^Application$/, DEPLOYS]],
  "fleet.cattle.io": [[/^(?:GitRepo|Bundle|HelmOp|HelmApp)$/, DEPLOYS]],
  "flux.kluctl.io": [[/^KluctlDeployment$/, DEPLOYS]],
  "fluxcd.controlplane.io": [[/^(?:ResourceSet|FluxInstance)$/, DEPLOYS]],
  "gitops.kluctl.io": [[/^KluctlDeployment$/, DEPLOYS]],
  "helm.cattle.io": [[/^HelmChart(?:Config)?$/, DEPLOYS]],
  "helm.crossplane.io": [[/^Release$/, DEPLOYS]],
  "helm.fluxcd.io": [[/^HelmRelease$/, DEPLOYS]],
  "helm.k0sproject.io": [[/^Chart$/, DEPLOYS]],
  "helm.toolkit.fluxcd.io": [[/^HelmRelease$/, DEPLOYS]],
  "infra.contrib.fluxcd.io": [[/^Terraform$/, DEPLOYS]],
  "k0rdent.mirantis.com": [[/^(?:ClusterDeployment|MultiClusterService|Management)$/, DEPLOYS]],
  "kappctrl.k14s.io": [[/^App$/, DEPLOYS]],
  "kro.run": [[/^Resource(?:GraphDefinition|Group)$/, DEPLOYS]],
  "kustomize.config.k8s.io": [[/^Kustomization$/, NOT_BUILT]],
  "kustomize.toolkit.fluxcd.io": [[/^Kustomization$/, DEPLOYS]],
  "lib.projectsveltos.io": [[/^EventTrigger$/, DEPLOYS]],
  "olm.operatorframework.io": [[/^ClusterExtension$/, DEPLOYS]],
  "opentofu.upbound.io": [[/^Workspace$/, DEPLOYS]],
  "operator.cluster.x-k8s.io": [[/Provider$/, DEPLOYS]],
  "operators.coreos.com": [[/^(?:Subscription|InstallPlan)$/, DEPLOYS]],
  "packages.glasskube.dev": [[/^(?:Cluster)?Package$/, DEPLOYS]],
  "packaging.carvel.dev": [[/^PackageInstall$/, DEPLOYS]],
  "pkg.crossplane.io": [[/^(?:Provider|Function|Configuration)$/, DEPLOYS]],
  "policy.open-cluster-management.io": [[/^(?:OperatorPolicy|PolicyGenerator)$/, DEPLOYS]],
  "pulumi.com": [[/^Stack$/, DEPLOYS]],
  "resources.gardener.cloud": [[/^ManagedResource$/, DEPLOYS]],
  "terraform.appvia.io": [[/^Configuration$/, DEPLOYS]],
  "tf.galleybytes.com": [[/^Terraform$/, DEPLOYS]],
  "tf.upbound.io": [[/^Workspace$/, DEPLOYS]],

  "amd.com": [[/^DeviceConfig$/, INSTALLS]],
  "ceph.rook.io": [[/^CephCluster$/, INSTALLS]],
  "datadoghq.com": [[/^DatadogAgent$/, INSTALLS]],
  "dynatrace.com": [[/^DynaKube$/, INSTALLS]],
  "install.istio.io": [[/^IstioOperator$/, INSTALLS]],
  "kmm.sigs.x-k8s.io": [[/^Module$/, INSTALLS]],
  "maistra.io": [[/^ServiceMeshControlPlane$/, INSTALLS]],
  "mellanox.com": [[/^NicClusterPolicy$/, INSTALLS]],
  "nvidia.com": [[/^(?:ClusterPolicy|NVIDIADriver)$/, INSTALLS]],
  "operator.knative.dev": [[/^Knative(?:Serving|Eventing)$/, INSTALLS]],
  "operator.tekton.dev": [[/^TektonConfig$/, INSTALLS]],
  "operator.tigera.io": [[/^Installation$/, INSTALLS]],
  "sailoperator.io": [[/^(?:Istio|IstioCNI|ZTunnel)$/, INSTALLS]],
  "upgrade.cattle.io": [[/^Plan$/, INSTALLS]],

  "anywhere.eks.amazonaws.com": [[/^Cluster$/, CONFIGURES]],
  "bootstrap.cluster.x-k8s.io": [[/Config(?:Template)?$/, CONFIGURES]],
  "cluster.k8s.io": [[/^Machine(?:Deployment|Set)?$/, CONFIGURES]],
  "container.cnrm.cloud.google.com": [[/^Container(?:Cluster|NodePool)$/, CONFIGURES]],
  "container.gcp.crossplane.io": [[/^(?:Cluster|NodePool)$/, CONFIGURES]],
  "container.gcp.upbound.io": [[/^(?:Cluster|NodePool)$/, CONFIGURES]],
  "containerservice.azure.com": [[/^ManagedCluster(?:sAgentPool)?$/, CONFIGURES]],
  "containerservice.azure.upbound.io": [[/^KubernetesCluster(?:NodePool)?$/, CONFIGURES]],
  // A managed control plane has only a version, which version-skew reads.
  "controlplane.cluster.x-k8s.io": [[/^(?!.*Managed|ROSA).*ControlPlane(?:Template)?$/, CONFIGURES]],
  "core.gardener.cloud": [
    [/^Shoot$/, CONFIGURES],
    [/^ControllerDeployment$/, DEPLOYS],
  ],
  "eks.aws.crossplane.io": [[/^(?:Cluster|NodeGroup)$/, CONFIGURES]],
  "eks.aws.upbound.io": [[/^(?:Cluster|NodeGroup)$/, CONFIGURES]],
  "eks.services.k8s.aws": [[/^(?:Cluster|Nodegroup)$/, CONFIGURES]],
  "hive.openshift.io": [[/^Cluster(?:Deployment|Pool)$/, CONFIGURES]],
  "hypershift.openshift.io": [[/^(?:HostedCluster|NodePool)$/, CONFIGURES]],
  "k0smotron.io": [[/^Cluster$/, CONFIGURES]],
  "kamaji.clastix.io": [[/^TenantControlPlane$/, CONFIGURES]],
  "kubekey.kubesphere.io": [[/^Cluster$/, CONFIGURES]],
  "kubeone.k8c.io": [[/^KubeOneCluster$/, CONFIGURES]],
  "kubermatic.k8c.io": [[/^Cluster$/, CONFIGURES]],
};

/** What objects of this kind always leave unread, if the kind is known for that. */
export function gapOfKind({ group, kind }: GroupKind): Gap | undefined {
  // Crossplane 2 repeats each provider's group with ".m." for its namespaced kinds.
  const known = group.replace(".m.", ".");
  return Object.hasOwn(UNREAD_KINDS, known) ? UNREAD_KINDS[known]?.find(([kinds]) => kinds.test(kind))?.[1] : undefined;
}
