import { resolve } from "node:path";
import { Command } from "commander";
import { compile } from "../checkout";
import { command } from "../command";
import { toolchain, type ProgramName } from "../toolchain";
import { clusterIn } from "./kubeconfig";
import { checkLegacyManifests, previewLegacyStack } from "./legacy";
import { heading } from "./narrate";
import { deployReferenceStack, destroyReferenceStack, renderReferenceStack } from "./reference";

const PROGRAMS: ProgramName[] = ["pulumi", "pulumi-language-nodejs", "pulumi-resource-kubernetes"];

command(async () => {
  const { kubeconfig, destroy } = new Command("npm start --")
    .description(
      "Shows the policy pack refuse stacks/legacy, then brings stacks/reference up under it and reports on that.",
    )
    .option("--kubeconfig <file>", "deploy to this file's current context (default: only render manifests)")
    .option("--destroy", "remove what an earlier run deployed to that cluster")
    .showHelpAfterError()
    .parse()
    .opts<{ kubeconfig?: string; destroy?: boolean }>();
  if (process.env.npm_config_kubeconfig ?? process.env.npm_config_destroy) {
    throw new Error("npm took an option for itself. Put `--` first: npm start -- --kubeconfig FILE");
  }
  // npm runs this in the checkout, and INIT_CWD is where the user typed the path.
  const cluster = kubeconfig === undefined ? undefined : clusterIn(resolve(process.env.INIT_CWD ?? ".", kubeconfig));

  if (destroy) {
    if (!cluster) throw new Error("--destroy needs the cluster: npm start -- --kubeconfig FILE --destroy");
    await destroyReferenceStack(await toolchain(PROGRAMS), cluster);
    return;
  }

  console.log("Compiling Plimsoll…");
  await compile();
  const bin = await toolchain(PROGRAMS, { beforeBuilding: checkLegacyManifests, output: process.stdout });
  await previewLegacyStack(bin);
  await (cluster ? deployReferenceStack(bin, cluster) : renderReferenceStack(bin));

  heading(
    "Next",
    "Open the evidence      .plimsoll/report.html",
    "Read the program       stacks/reference/index.ts",
    `Check your own YAML    node dist/bin/plimsoll.js check PATH --target 1.37`,
    cluster
      ? `Remove it again        npm start -- --kubeconfig ${cluster.kubeconfig} --destroy`
      : "Deploy to a cluster    npm start -- --kubeconfig FILE",
  );
});
