import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { HardenedWorkload, RegulatedNamespace, type ClusterArgs } from "plimsoll";

// The cloud runs the nodes and the control plane, so NodePool, ControlPlaneBaseline and NftablesKubeProxy have no part
// here. In a program that makes the cluster too, the kubeconfig is that resource's output.
const provider = new k8s.Provider("cluster", { kubeconfig: new pulumi.Config().requireSecret("kubeconfig") });

// Given this, the components leave out or refuse whatever the cluster would silently drop.
const cluster: ClusterArgs = {
  version: "1.36",
  imageMirror: "registry.example.com/mirror",
  // Keep this off until you have seen a pod with `hostUsers: false` start on the cloud's node image.
  userNamespaces: false,
  // A node-local DNS cache.
  dns: { cidrs: ["169.254.20.10/32"] },
};

/** This transform sets what no argument covers. It receives every child of the component. */
const keepTrafficInZone: pulumi.ResourceTransform = ({ type, props, opts }) =>
  type === "kubernetes:core/v1:Service"
    ? { props: { ...props, spec: { ...(props.spec as object), trafficDistribution: "PreferSameZone" } }, opts }
    : undefined;

const namespace = new RegulatedNamespace(
  "statements",
  {
    owner: "reporting",
    businessService: "statements",
    criticality: "important",
    dataClassification: "confidential",
    cluster,
  },
  { providers: [provider] },
);

new HardenedWorkload(
  "renderer",
  {
    namespace: namespace.name,
    container: {
      image: "images.example.net/statements/renderer:3.0.2",
      resources: { requests: { cpu: "500m", memory: "1Gi" } },
      ports: [{ name: "http", port: 8080 }],
    },
    // The cloud's own workload identity, here EKS's. TrustDomain needs 1.37, or gates that a cloud does not let you set.
    serviceAccountAnnotations: { "eks.amazonaws.com/role-arn": "arn:aws:iam::111122223333:role/statements" },
    // A cloud's load balancer calls from the subnets, not from a pod.
    allowFrom: [{ cidr: "192.0.2.0/24", ports: ["http"] }],
    allowTo: [{ cidr: "198.51.100.0/24", ports: [443] }],
    cluster,
  },
  { providers: [provider], transforms: [keepTrafficInZone] },
);
