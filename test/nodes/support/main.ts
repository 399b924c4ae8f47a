import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { compile } from "../../../tools/checkout";
import { command } from "../../../tools/command";
import { nodeImage } from "../../../tools/nodes/images/node-disk";
import { requirePrerequisites } from "../../../tools/nodes/prerequisites";
import { run } from "../../../tools/run";
import { toolchain } from "../../../tools/toolchain";
import { controlPlanePrograms } from "../../e2e/support/control-plane";
import { files } from "../../e2e/support/control-plane/options";
import { pulumiPrograms } from "../../e2e/support/programs";
import { describeCluster, entering, startInNamespaces } from "./namespaces";

const program = new Command("npm run test:nodes --")
  .description("Starts a cluster with real nodes, runs test/nodes/ against it, and removes it.")
  .argument("[jest-arguments...]")
  .option("--keep", "run no test, and keep the cluster until Ctrl-C")
  .addOption(new Option("--cluster <folder>", "test a cluster that --keep started").conflicts("keep"))
  .allowUnknownOption();

command(async () => {
  const options = program.parse().opts();
  await requirePrerequisites();
  if (options.cluster) return runTests(resolve(options.cluster));

  // Nothing can be fetched from inside the namespace.
  const bin = await toolchain([...controlPlanePrograms, ...pulumiPrograms, "kubeadm"]);
  const image = await nodeImage();

  console.error("Starting the cluster, which takes a few minutes under emulation.");
  const start = Date.now();
  const cluster = await startInNamespaces({ bin, image });
  console.error(`The cluster was ready in ${Math.round((Date.now() - start) / 1000)} s.`);
  if (!options.keep) return runTests(cluster.folder).finally(cluster.stop);

  console.log(directions(cluster.folder, bin));
  await cluster.ended;
  throw new Error("The cluster is gone.");
});

async function runTests(folder: string): Promise<void> {
  const inside = [...entering(folder), `NODES_CLUSTER=${folder}`];
  await compile();
  const jest = [process.execPath, require.resolve("jest/bin/jest"), "--selectProjects", "nodes", "--runInBand"];
  const tests = run("nsenter", [...inside, ...jest, "--verbose", ...program.args], { attached: true });
  const { exitCode } = await tests.catch((cause) => {
    throw new Error("The tests were killed, as they are when their cluster stops.", { cause });
  });
  process.exitCode = exitCode;
}

function directions(folder: string, bin: string): string {
  const { pid, controlPlane, nodes } = describeCluster(folder);
  const inside = `nsenter --net=/proc/${pid}/ns/net`;
  return [
    "It stays until you press Ctrl-C. In another terminal:",
    `  npm run test:nodes -- --cluster ${folder}`,
    `  ${inside} ${join(bin, "kubectl")} --kubeconfig ${join(controlPlane, files.directKubeconfig)} get nodes`,
    ...nodes.map((node) => `  ${inside} ssh -F ${join(folder, node, "ssh_config")} guest`),
  ].join("\n");
}
