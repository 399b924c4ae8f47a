import { join } from "node:path";
import { nodeImage } from "../../../../tools/nodes/images/node-disk";
import { toolchain } from "../../../../tools/toolchain";
import { controlPlanePrograms } from "../../../support/control-plane";
import { files } from "../../../support/control-plane/options";
import { pulumiPrograms } from "../../../support/programs";
import type { BootOptions } from "./boot";
import { describeCluster } from "./namespaces";
import { runSuite } from "./suite";

runSuite<BootOptions>({
  name: "nodes",
  description: "Starts a cluster with real nodes, runs test/real/nodes/ against it, and removes it.",
  prepare: async () => ({
    bin: await toolchain([...controlPlanePrograms, ...pulumiPrograms, "kubeadm"]),
    image: await nodeImage(),
  }),
  bootModule: require.resolve("./boot.ts"),
  directions(folder, { bin }) {
    const { pid, controlPlane, nodes } = describeCluster(folder);
    const inside = `nsenter --net=/proc/${pid}/ns/net`;
    return [
      `${inside} ${join(bin, "kubectl")} --kubeconfig ${join(controlPlane, files.directKubeconfig)} get nodes`,
      ...nodes.map((node) => `${inside} ssh -F ${join(folder, node, "ssh_config")} guest`),
    ];
  },
});
