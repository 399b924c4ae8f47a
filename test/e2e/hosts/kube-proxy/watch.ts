import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { program, type Cluster } from "../../../support";

/** Follows every change to kube-proxy's pods. A pod is on a node from its binding until the API server forgets it. */
export async function watchProxies(cluster: Cluster) {
  const fields = "{.type} {.object.metadata.name} {.object.metadata.ownerReferences[0].name} {.object.spec.nodeName}";
  const kubectl = spawn(await program("kubectl"), [
    ...[`--kubeconfig=${cluster.kubeconfig}`, `--cache-dir=${cluster.folder}/cache`, "--namespace=kube-system"],
    ...["get", "pods", "--selector=k8s-app=kube-proxy", "--watch", "--output-watch-events"],
    `--output=jsonpath=${fields}{"\\n"}`,
  ]);
  const nodeOf = new Map<string, string>();
  const overlaps: string[] = [];
  let starts: string[] = [];
  createInterface(kubectl.stdout).on("line", (line) => {
    const [type, pod, daemonSet, node] = line.split(" ");
    if (type === "DELETED") nodeOf.delete(pod);
    else if (node && !nodeOf.has(pod)) {
      if ([...nodeOf.values()].includes(node)) overlaps.push(line);
      nodeOf.set(pod, node);
      starts.push(`${node} ${daemonSet === "kube-proxy" ? "stock" : "copy"}`);
    }
  });
  return {
    /** Each time that a pod was placed beside another. */
    overlaps,
    isRunning: () => kubectl.exitCode === null,
    /** "NODE stock" or "NODE copy" for each pod that was placed since this was last asked. */
    starts(): string[] {
      const seen = starts;
      starts = [];
      return seen;
    },
    async stop() {
      if (kubectl.kill()) await once(kubectl, "close");
    },
  };
}
