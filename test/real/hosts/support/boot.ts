import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GuestImage } from "../../../../tools/nodes/guest";
import { CONTAINERD_PACKAGE_VERSION } from "../../../../tools/nodes/images/lab/packages";
import { HOST_ADDRESS, makeBridge } from "../../../../tools/nodes/network";
import { releases } from "../../../../tools/nodes/programs";
import { newSshKey } from "../../../../tools/nodes/ssh";
import type { Started, Supervision } from "../../nodes/support/namespaces";
import { ENDPOINT, startKubeadmControlPlane } from "./control-plane";
import { startControlPlaneHost } from "./control-plane-host";
import { LAB_FILE, type Lab } from "./lab";
import { publish, REGISTRY, startWebServer } from "./web-server";

export interface BootOptions {
  /** The toolchain folder. */
  readonly bin: string;
  readonly keys: string;
  readonly hostRoot: string;
  readonly hostImage: GuestImage;
  /** Folders of packages and images. */
  readonly served: readonly string[];
  /** Official names. */
  readonly images: Lab["images"];
}

/** Starts everything but the guests, which tests start when they need them. */
export async function boot(folder: string, options: BootOptions, supervision: Supervision): Promise<Started> {
  const { bin, keys, hostRoot, hostImage, served, images } = options;
  await makeBridge();
  startWebServer(folder, bin, keys, supervision);
  await publish(folder, served);
  const controlPlane = await startKubeadmControlPlane(folder, bin, supervision);
  const clientKey = await newSshKey(join(folder, "client_key"));
  const controlPlaneHost = await startControlPlaneHost(
    folder,
    { root: hostRoot, kubectl: join(bin, "kubectl"), adminKubeconfig: controlPlane.adminKubeconfig, clientKey },
    supervision,
  );

  const key = (name: string) => readFileSync(join(keys, name), "utf8");
  const mirrored = (name: keyof Lab["images"]) => `${REGISTRY}/${images[name]}`;
  const lab: Lab = {
    folder,
    versions: { previous: releases.previous.version, current: releases.current.version },
    packages: {
      kubernetes: `http://${HOST_ADDRESS}/kubernetes`,
      docker: `http://${HOST_ADDRESS}/docker`,
      containerdVersion: CONTAINERD_PACKAGE_VERSION,
      fingerprint: key("fingerprint").trim(),
      publicKey: key("public.asc"),
    },
    registry: REGISTRY,
    keys,
    companyCa: key("ca.crt"),
    images: { busybox: mirrored("busybox"), pause: mirrored("pause"), kubeProxy: mirrored("kubeProxy") },
    endpoint: ENDPOINT,
    clusterCa: controlPlane.ca,
    controlPlaneHost,
    clientKey,
    hostImage,
    served,
  };
  writeFileSync(join(folder, LAB_FILE), JSON.stringify(lab, null, 2));
  return { controlPlane: controlPlane.folder, nodes: [] };
}
