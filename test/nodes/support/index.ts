import { join } from "node:path";
import { Guest } from "../../../tools/nodes/guest";
import { standIn } from "../../../tools/nodes/images/stand-ins";
import { describeCluster } from "./namespaces";

export * from "../../e2e/support";
export { eventually } from "./eventually";
export { Pod, podsOf, readyPodOf } from "./pods";
export { standIn };

const folder = process.env.NODES_CLUSTER ?? "";

/** The guests, by the name of their Node. */
export const nodes = new Map(describeCluster(folder).nodes.map((name) => [name, new Guest(join(folder, name))]));

/** Makes every node run a stand-in wherever a pod asks for the real image. */
export async function standInFor(image: string, name: Parameters<typeof standIn>[0]): Promise<void> {
  for (const guest of nodes.values()) {
    expect(await guest.ssh(`ctr --namespace k8s.io images tag --force ${standIn(name)} ${image}`)).toSucceed();
  }
}
