import * as pulumi from "@pulumi/pulumi";

export interface Settings {
  /** The Kubernetes version, such as "1.37.2". */
  readonly version?: pulumi.Input<string>;
  /** The hosts run the control plane, which may lag the target by less than a kubelet may. */
  readonly isControlPlane?: boolean;
  readonly containerdVersion?: pulumi.Input<string>;
  /** The KubeletConfiguration drop-in. */
  readonly kubelet?: pulumi.Input<Readonly<Record<string, unknown>>>;
  /** Values by name, with or without the dashes. */
  readonly kubeletFlags?: pulumi.Input<Readonly<Record<string, pulumi.Input<string>>>>;
}

const KUBEADM = "kubeadm.k8s.io/v1beta4";

/**
 * Shows a policy pack what a component will set on its hosts, which the pack cannot read from the Commands.
 * Its parent must be that component. Whatever depends on it waits until the pack has let the settings pass.
 */
export function declareSettings(name: string, settings: Settings, opts: pulumi.ResourceOptions): pulumi.Resource {
  return new DeclaredSettings(name, documentsOf(settings), opts);
}

class DeclaredSettings extends pulumi.ComponentResource {
  constructor(name: string, documents: pulumi.Inputs, opts: pulumi.ResourceOptions) {
    super("plimsoll:nodes:DeclaredSettings", name, documents, opts);
  }

  /** `dependsOn` a component waits for this method and for its children, but not for the component's own registration. */
  protected override initialize(): Promise<unknown> {
    return new Promise((resolve) => this.urn.apply(resolve));
  }
}

/** Each document is under the name of the argument that it comes from. See docs/policy-pack.md. */
function documentsOf({ version, isControlPlane, containerdVersion, kubelet, kubeletFlags }: Settings) {
  const node = (nodeInfo: pulumi.Inputs) => ({ apiVersion: "v1", kind: "Node", status: { nodeInfo } });
  const cluster = { apiVersion: KUBEADM, kind: "ClusterConfiguration", kubernetesVersion: version };
  return {
    version: version && (isControlPlane ? cluster : node({ kubeletVersion: version })),
    containerdVersion:
      containerdVersion && node({ containerRuntimeVersion: pulumi.interpolate`containerd://${containerdVersion}` }),
    kubeletConfig: kubelet && kubeletDocument(kubelet),
    kubeletFlags: kubeletFlags && {
      apiVersion: KUBEADM,
      kind: "JoinConfiguration",
      nodeRegistration: { kubeletExtraArgs: kubeletFlags },
    },
  };
}

function kubeletDocument(kubelet: NonNullable<Settings["kubelet"]>) {
  const type = { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };
  return pulumi.output(kubelet).apply((fields) => ({ ...type, ...fields }));
}
