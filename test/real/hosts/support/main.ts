import { relative } from "node:path";
import { checkout } from "../../../../tools/checkout";
import { kubeadmClusterImages } from "../../../../tools/nodes/images/lab/container-images";
import { mustRun } from "../../../../tools/run";
import { runSuite } from "../../nodes/support/suite";
import { setUpForManualUse } from "./by-hand";
import { prepare } from "./prepare";

runSuite({
  name: "hosts",
  description: "Starts a lab in which plain hosts can become nodes, runs test/real/hosts/ in it, and removes it.",
  prepare,
  bootModule: require.resolve("./boot.ts"),
  // A control plane's images take many minutes to build, so only a file with "kubeadm" in its path waits for them.
  async beforeTests([node, ...jest]) {
    const files: string[] = JSON.parse(await mustRun(node, [...jest, "--listTests", "--json"], { cwd: checkout }));
    if (files.some((file) => relative(checkout, file).includes("kubeadm"))) await kubeadmClusterImages();
  },
  directions: (folder, { bin }) => setUpForManualUse(folder, bin),
});
