import { chmodSync, copyFileSync, existsSync, realpathSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { onGitLab } from "./adoption/runners";
import { readDockerfile, SERVICES } from "../unit/components/ai/dockerfiles";
import { checkout, mustRun, pulumiProject, releaseCheckout, scratchFolder, writeFiles } from "../support";

/** What the README installs beside Plimsoll. Pulumi's own TypeScript is too old, and it does not take version 7. */
const DEV_DEPENDENCIES = ["typescript@6", "ts-node"];

const program = `import * as k8s from "@pulumi/kubernetes";
import { RegulatedNamespace } from "plimsoll";

new RegulatedNamespace("risk", {
  owner: "risk-analytics", businessService: "fraud-detection",
  criticality: "important", dataClassification: "confidential",
});
// Kubernetes 1.32 removed this version.
new k8s.flowcontrol.v1beta3.PriorityLevelConfiguration("batch", { spec: { type: "Exempt" } });
`;

let gitUrl: string;
let tarball: { path: string; files: string[] };

beforeAll(async () => {
  const repository = scratchFolder();
  await releaseCheckout(repository);
  gitUrl = `git+${pathToFileURL(repository)}`;

  symlinkSync(join(checkout, "node_modules"), join(repository, "node_modules"));
  const [{ filename, files }] = JSON.parse(await mustRun("npm", ["pack", "--json"], { cwd: repository }));
  tarball = { path: join(repository, filename), files: files.map(({ path }: { path: string }) => path) };
});

it("packs the library, the pack and the command, and no tools, tests or stacks", () => {
  expect(tarball.files).toEqual(
    expect.arrayContaining([
      "dist/index.js",
      "dist/index.d.ts",
      "dist/bin/plimsoll.js",
      "plugin/schema.json",
      "policy-pack/PulumiPolicy.yaml",
    ]),
  );
  expect(tarball.files.filter((file) => /^(dist\/)?(tools|test|stacks)\/|\.test\.|\.tsbuildinfo$/.test(file))).toEqual(
    [],
  );
});

describe.each([
  ["a tarball", () => tarball.path],
  ["a git URL", () => gitUrl],
])("installed from %s into an empty folder", (name, source) => {
  let folder: string;
  let pack: string;

  beforeAll(async () => {
    folder = scratchFolder();
    // The providers' SDKs ask any `pulumi` on PATH to download their plugins. The tests bring their own.
    const bin = scratchFolder({ pulumi: "#!/bin/sh\n" });
    chmodSync(join(bin, "pulumi"), 0o755);
    const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
    // --engine-strict fails the test if npm picks a Pulumi SDK that has dropped this Node.js.
    await mustRun("npm", ["install", "--engine-strict", "--no-audit", source(), ...DEV_DEPENDENCIES], {
      cwd: folder,
      env,
    });

    pack = (await mustRun("npx", ["--no", "plimsoll", "policy-pack"], { cwd: folder })).trim();
    writeFiles(folder, {
      "Pulumi.yaml": "name: platform\nruntime: nodejs\n",
      "tsconfig.json": JSON.stringify({ compilerOptions: { module: "node20", strict: true, skipLibCheck: true } }),
      "index.ts": program,
    });
  });

  async function previewFor(target: string) {
    writeFiles(folder, { "plimsoll.yaml": `target: "${target}"\n` });
    // As for a user, Pulumi checks the program's types, here against the declarations that were installed.
    const project = await pulumiProject({ folder, pack, env: { PULUMI_NODEJS_TRANSPILE_ONLY: undefined } });
    return project.preview();
  }

  it("has a pack of its own", () => {
    expect(realpathSync(pack)).toBe(join(folder, "node_modules/plimsoll/policy-pack"));
  });

  it.each(SERVICES)("has the Dockerfile of %s, and every file that it copies", (service) => {
    const installed = join(folder, "node_modules/plimsoll");
    const sources = readDockerfile(installed, service).copies.map(({ source }) => source);
    expect(sources).toContain(`dist/services/${service}.js`);
    expect(sources.filter((file) => !existsSync(join(installed, file)))).toEqual([]);
  });

  it("passes a program whose project targets a release that serves its API", async () => {
    const preview = await previewFor("1.31");
    expect(preview).toMatchObject({ exitCode: 0, output: expect.stringContaining("Plimsoll: target 1.31") });
    expect(preview.output).toContain("plimsoll:index:RegulatedNamespace");
  });

  it("refuses the same program once the project targets 1.37", async () => {
    const { exitCode, output } = await previewFor("1.37");
    expect(output).toContain("Plimsoll: target 1.37");
    expect(output).toContain("[removed-api]");
    expect(exitCode).not.toBe(0);
  });

  if (name !== "a tarball") return;
  it("is refused by GitLab's job too, which installs it from the lock file", async () => {
    const { stack } = await pulumiProject({ folder });
    copyFileSync(stack.settingsFile, join(folder, "Pulumi.test.yaml"));
    const env = { ...stack.env, npm_config_ignore_scripts: "true" };
    const { exitCode, summary } = await onGitLab({ root: folder, project: ".", stack: "test", env }, { install: true });
    expect([exitCode, summary]).toEqual([1, expect.stringContaining("`removed-api`: blocks")]);
  });

  it.each([
    ["a subfolder", () => ({ from: join(folder, "src"), flags: [] })],
    ["elsewhere with --cwd", () => ({ from: scratchFolder(), flags: ["--cwd", folder] })],
  ])("honours the project's profile when Pulumi is run from %s", async (_, place) => {
    const { from, flags } = place();
    writeFiles(folder, { "plimsoll.yaml": 'target: "1.31"\nprofile: regulated\n', "src/.keep": "" });
    const { exitCode, output } = await (await pulumiProject({ folder, pack, from })).preview(...flags);
    expect(output).toMatch(/target 1\.31, from plimsoll\.yaml\s+profile regulated, from plimsoll\.yaml/);
    expect(output).toMatch(/\[mandatory\]\s+deprecated-api/);
    expect(exitCode).not.toBe(0);
  });
});
