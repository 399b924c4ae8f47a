import { resolve } from "node:path";
import { Command, Option } from "commander";
import { checkout, compile } from "../../../../tools/checkout";
import { command } from "../../../../tools/command";
import { requirePrerequisites, type Commands } from "../../../../tools/nodes/prerequisites";
import { run } from "../../../../tools/run";
import { entering, startInNamespaces } from "./namespaces";

/** Tests that run inside the namespaces of a cluster of their own. */
export interface Suite<BootOptions> {
  /** Its folder in test/, its Jest project, and the end of its npm script's name. */
  readonly name: string;
  readonly description: string;
  /** What it needs of the system. Default: what virtual machines do. */
  readonly commands?: Commands;
  /** Gets whatever the cluster needs. Nothing can be fetched from inside its namespaces. */
  prepare(): Promise<BootOptions>;
  /** The path of a module that exports `boot`. */
  readonly bootModule: string;
  /** Runs outside the namespaces, given the Jest command that is about to run inside them. */
  beforeTests?(jest: readonly string[]): Promise<void>;
  /** Commands that reach a kept cluster. */
  directions(folder: string, options: BootOptions): string[];
}

/** The main function of `npm run test:NAME`. */
export function runSuite<BootOptions>(suite: Suite<BootOptions>): void {
  const script = `npm run test:${suite.name} --`;
  const program = new Command(script)
    .description(suite.description)
    .argument("[jest-arguments...]")
    .option("--keep", "run no test, and keep the cluster until Ctrl-C")
    .addOption(new Option("--cluster <folder>", "test a cluster that --keep started").conflicts("keep"))
    .allowUnknownOption();

  command(async () => {
    const flags = program.parse().opts();
    await requirePrerequisites(suite.commands);
    if (flags.cluster) return runTests(suite, resolve(flags.cluster), program.args);

    const options = await suite.prepare();
    console.error("Starting the cluster.");
    const start = Date.now();
    const cluster = await startInNamespaces(suite.bootModule, options);
    console.error(`The cluster was ready in ${Math.round((Date.now() - start) / 1000)} s.`);
    if (!flags.keep) return runTests(suite, cluster.folder, program.args).finally(cluster.stop);

    const directions = [`${script} --cluster ${cluster.folder}`, ...suite.directions(cluster.folder, options)];
    console.log(["It stays until you press Ctrl-C. In another terminal:", ...directions].join("\n  "));
    await cluster.ended;
    throw new Error("The cluster is gone.");
  });
}

async function runTests<BootOptions>(suite: Suite<BootOptions>, folder: string, args: string[]): Promise<void> {
  const inside = ["env", `--chdir=${checkout}`];
  const reporters = ["--reporters", require.resolve("./progress-reporter.js"), "default"];
  const flags = [...reporters, "--selectProjects", suite.name, "--runInBand"];
  const jest = [process.execPath, require.resolve("jest/bin/jest"), ...flags, ...args];
  const nsenter = [...entering(folder), ...inside, ...jest];
  await suite.beforeTests?.(jest);
  await compile();
  const { exitCode } = await run("nsenter", nsenter, { attached: true }).catch((cause) => {
    throw new Error("The tests were killed, as they are when their cluster stops.", { cause });
  });
  process.exitCode = exitCode;
}
