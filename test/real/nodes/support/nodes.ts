import { join } from "node:path";
import { formatImageReference, parseImageReference } from "../../../../lib/kubernetes/image-reference";
import { Guest } from "../../../../tools/nodes/guest";
import { standIn } from "../../../../tools/nodes/images/stand-ins";
import { describeCluster } from "./namespaces";

const folder = process.env.NODES_CLUSTER ?? "";

/** The guests, by the name of their Node. */
export const nodes = new Map(describeCluster(folder).nodes.map((name) => [name, new Guest(join(folder, name))]));

/** A workload's arguments that keep it on one node. */
export function onNode(name: string) {
  return { nodeSelector: { "kubernetes.io/hostname": name } };
}

/** Makes every node run a stand-in wherever a pod asks for the real image. */
export async function standInFor(image: string, name: Parameters<typeof standIn>[0]): Promise<void> {
  const tag = `ctr --namespace k8s.io images tag --force ${standIn(name)} ${formatImageReference(parseImageReference(image)!)}`;
  for (const result of await Promise.all([...nodes.values()].map((guest) => guest.ssh(tag))))
    expect(result).toSucceed();
}
