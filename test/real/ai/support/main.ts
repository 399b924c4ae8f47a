import { join } from "node:path";
import { testModels } from "../../../../tools/ai/models";
import { aiPrograms } from "../../../../tools/ai/programs";
import { toolchain } from "../../../../tools/toolchain";
import { obtain } from "../../../../tools/toolchain/obtain";
import { controlPlanePrograms } from "../../../support/control-plane";
import { files } from "../../../support/control-plane/options";
import { pulumiPrograms } from "../../../support/programs";
import { describeCluster } from "../../nodes/support/namespaces";
import { runSuite } from "../../nodes/support/suite";
import type { Programs } from "./lab";

runSuite<Programs>({
  name: "ai",
  description: "Starts a cluster whose pods are processes, runs test/real/ai/ against it, and removes it.",
  commands: {
    bwrap: "bubblewrap",
    nft: "nftables",
    ip: "iproute2",
    openssl: "openssl",
    unshare: "util-linux",
    nsenter: "util-linux",
  },
  async prepare() {
    const [qdrant, ollama, weed, python] = await obtain([
      aiPrograms.qdrant,
      aiPrograms.ollama,
      aiPrograms.weed,
      aiPrograms.vllm,
    ]);
    const bin = await toolchain([...controlPlanePrograms, ...pulumiPrograms, "kubeadm", "nginx"]);
    return { bin, qdrant, ollama, weed, python, models: await testModels(python, ollama) };
  },
  bootModule: require.resolve("./boot.ts"),
  directions(folder, { bin }) {
    const { pid, controlPlane } = describeCluster(folder);
    const kubeconfig = join(controlPlane, files.directKubeconfig);
    return [
      `nsenter --net=/proc/${pid}/ns/net ${join(bin, "kubectl")} --kubeconfig ${kubeconfig} get pods --all-namespaces`,
      `tail ${folder}/pods/NAMESPACE/POD/*.log`,
    ];
  },
});
