import { obtain } from "../../../toolchain/obtain";
import type { Program } from "../../../toolchain/source";
import { mustRun } from "../../../run";
import { etcdProgramsOf, programOf, releases, type KubernetesRelease } from "../../programs";
import { buildOnce } from "../script";
import { busyboxRoot } from "../stand-ins";
import { networkToolsRoot } from "./roots";

// Stand-ins for the official images. Each function returns folders of files for the lab's registry.

export const BUSYBOX_IMAGE = "registry.k8s.io/busybox:1";

export async function busyboxImage(): Promise<string> {
  return image(BUSYBOX_IMAGE, { root: await busyboxRoot(), config: { Cmd: ["sh"] } });
}

export async function pauseImage(release: KubernetesRelease): Promise<string> {
  // Before an upgrade, kubeadm runs it with -v in a Job, which must complete.
  const config = { User: "65535:65535", Entrypoint: ["sh", "-c", 'test "$1" = -v || exec sleep inf', "pause"] };
  return image(await imageName(release, "pause"), { root: await busyboxRoot(), config });
}

export async function kubeProxyImage(release: KubernetesRelease): Promise<string> {
  const root = await networkToolsRoot();
  return image(await imageName(release, "kube-proxy"), { root, programs: [programOf(release, "kube-proxy")] });
}

/** For a cluster whose control plane is in pods, before and after its upgrade. */
export async function kubeadmClusterImages(): Promise<string[]> {
  const folders: string[] = [];
  for (const release of Object.values(releases)) {
    folders.push(...(await controlPlaneImages(release)), await kubeProxyImage(release));
  }
  return folders;
}

/** Like the official ones, they have no shell. */
async function controlPlaneImages(release: KubernetesRelease): Promise<string[]> {
  const folders = [await image(await imageName(release, "etcd"), { programs: etcdProgramsOf(release) })];
  for (const name of ["kube-apiserver", "kube-controller-manager", "kube-scheduler"]) {
    folders.push(await image(await imageName(release, name), { programs: [programOf(release, name)] }));
  }
  return folders;
}

/** The official name, with the tag that this release's kubeadm asks for. */
export async function imageName(release: KubernetesRelease, name: string): Promise<string> {
  const [kubeadm = ""] = await obtain([programOf(release, "kubeadm")]);
  const list = await mustRun(kubeadm, ["config", "images", "list", `--kubernetes-version=${release.version}`]);
  const found = list.split("\n").find((line) => line.includes(`/${name}:`));
  if (!found) throw new Error(`kubeadm ${release.version} names no ${name} image:\n${list}`);
  return found;
}

interface Contents {
  readonly root?: string;
  readonly programs?: readonly Program[];
  readonly config?: object;
}

async function image(reference: string, { root = "", programs = [], config }: Contents): Promise<string> {
  const Env = ["PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "GOGC=400"];
  return buildOnce({
    title: `A stand-in for ${reference}`,
    script: "lab/container-image.sh",
    args: [...reference.split(":"), JSON.stringify({ Env, ...config }), root, ...(await obtain(programs))],
    file: "www",
  });
}
