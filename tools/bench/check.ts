import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { plimsollCommand } from "../checkout";
import { writeEstate } from "./corpus";
import { measureAll, timed, describeTarget, type Candidate } from "./measure";

export function plimsoll(scratch: string, path: string, objects: number, runs: number, ...flags: string[]): Candidate {
  const name = `plimsoll check, ${objects.toLocaleString("en")} objects ${flags[0] ?? ""}`;
  const command = [process.execPath, plimsollCommand, "check", path, "--format=json", ...flags] as const;
  return { name, runs, run: () => timed(scratch, command, new RegExp(`"summary": \\{"objects":${objects},`)) };
}

export async function benchmarkPeers(scratch: string): Promise<void> {
  const folder = writeEstate(join(scratch, "10000"), 10_000, 100);
  const peer = (name: string, runs: number, command: [string, ...string[]], expected: RegExp, env = {}) => ({
    name,
    runs,
    run: () => timed(scratch, command, expected, env),
  });
  const { ours, pluto, kubeLinter } = await measureAll({
    ours: plimsoll(scratch, folder, 10_000, 9),
    pluto: peer("Pluto", 9, ["pluto", "detect-files", "--directory", folder, "--output=json"], /"target-versions"/),
    kubeLinter: peer("kube-linter", 3, ["kube-linter", "lint", folder], /found \d{4,} lint errors/),
  });
  describeTarget("time against Pluto", ours.seconds / pluto.seconds, 1.5);
  describeTarget("time against kube-linter", ours.seconds / kubeLinter.seconds, 0.1);

  // These two would take minutes on the whole corpus.
  const tenth = writeEstate(join(scratch, "1000"), 1000, 10);
  writeFileSync(join(scratch, "baseline.yaml"), dump(KYVERNO_BASELINE));
  await measureAll({
    ours: plimsoll(scratch, tenth, 1000, 3),
    kyverno: peer(
      "Kyverno, Pod Security baseline",
      3,
      ["kyverno", "apply", "baseline.yaml", "--resource", tenth],
      /pass: \d{3}, fail: [1-9]/,
    ),
    checkov: peer(
      "checkov",
      3,
      ["checkov", "--directory", tenth, "--framework=kubernetes", "--skip-download", "--quiet", "--compact"],
      /Passed checks: \d{4}/,
      {
        CKV_SKIP_PACKAGE_UPDATE_CHECK: "true",
      },
    ),
  });
}

const KYVERNO_BASELINE = {
  apiVersion: "kyverno.io/v1",
  kind: "ClusterPolicy",
  metadata: { name: "baseline" },
  spec: {
    rules: [
      {
        name: "baseline",
        match: { any: [{ resources: { kinds: ["Pod"] } }] },
        validate: { podSecurity: { level: "baseline", version: "latest" } },
      },
    ],
  },
};

export async function benchmarkScale(scratch: string): Promise<void> {
  const { small, large } = await measureAll({
    small: plimsoll(scratch, writeEstate(join(scratch, "10000"), 10_000, 100), 10_000, 3),
    large: plimsoll(scratch, writeEstate(join(scratch, "100000"), 100_000, 1000), 100_000, 3),
  });
  describeTarget("time for ten times the objects", large.seconds / small.seconds, 11);
  describeTarget("memory", (large.megabytes ?? NaN) / 1024, 1, " GB");
}

export async function benchmarkStart(scratch: string): Promise<void> {
  const file = join(writeEstate(join(scratch, "6"), 6, 1), "0.yaml");
  writeFileSync(join(scratch, "config.yaml"), 'target: "1.37"\n');
  const { node, plain, configured } = await measureAll({
    node: { name: "node, doing nothing", runs: 31, run: () => timed(scratch, [process.execPath, "--eval", "0"], /^$/) },
    plain: plimsoll(scratch, file, 6, 31),
    configured: plimsoll(scratch, file, 6, 31, "--config", "config.yaml"),
  });
  describeTarget("time against Node's start", plain.seconds / node.seconds, 5);
  describeTarget("the same with a plimsoll.yaml", configured.seconds / node.seconds, 5);
}
