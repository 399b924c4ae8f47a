import * as images from "../../../../tools/nodes/images/lab/container-images";
import { hostImage } from "../../../../tools/nodes/images/lab/host-disk";
import { labKeys } from "../../../../tools/nodes/images/lab/keys";
import { containerdPackages, debianPackages, kubernetesPackages } from "../../../../tools/nodes/images/lab/packages";
import { hostRoot } from "../../../../tools/nodes/images/lab/roots";
import { releases } from "../../../../tools/nodes/programs";
import { toolchain } from "../../../../tools/toolchain";
import { controlPlanePrograms } from "../../../support/control-plane";
import { pulumiPrograms } from "../../../support/programs";
import type { BootOptions } from "./boot";

/** Gets or builds whatever a lab needs, except for a control plane inside a guest. */
export async function prepare(): Promise<BootOptions> {
  const { previous, current } = releases;
  return {
    // The command provider is first, since it cannot be built: without it, nothing else is worth the wait.
    bin: await toolchain(["pulumi-resource-command", ...pulumiPrograms, ...controlPlanePrograms, "kubeadm", "nginx"]),
    keys: await labKeys(),
    hostRoot: await hostRoot(),
    hostImage: await hostImage(),
    served: [
      await debianPackages(),
      await containerdPackages(),
      await kubernetesPackages(current),
      await kubernetesPackages(previous),
      await images.busyboxImage(),
      await images.pauseImage(current),
      await images.pauseImage(previous),
      await images.kubeProxyImage(current),
    ],
    images: {
      busybox: images.BUSYBOX_IMAGE,
      pause: await images.imageName(current, "pause"),
      kubeProxy: await images.imageName(current, "kube-proxy"),
    },
  };
}
