import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../../../tools/checkout";
import { object, pod } from "../../../policy-pack/support/objects";
import { folderWith, toYaml } from "../../../support/folder";
import { check, exception, flawless, oldBudget, plimsoll } from "../../support";

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

describe("the contract", () => {
  test("a finding has its rule, verdict, level, object, path, file, line, message and fix", async () => {
    const report = await check(folderWith({ "jobs.yaml": [flawless(), oldBudget()] }), [
      "jobs.yaml",
      "--target",
      "1.37",
    ]);
    expect(report).toMatchObject({ exitCode: 1, target: "1.37", profile: "default", errors: [] });
    expect(report.summary).toEqual({
      objects: 2,
      passed: 1,
      failed: 1,
      undetermined: 0,
      excepted: 0,
      notInspected: 0,
      customResources: 0,
      blocking: 1,
    });
    expect(report.findings).toEqual([
      {
        rule: "removed-api",
        verdict: "fail",
        level: "mandatory",
        kind: "PodDisruptionBudget",
        namespace: "risk",
        name: "nightly",
        path: "apiVersion",
        file: "jobs.yaml",
        line: toYaml(flawless()).split("\n").length + 1,
        message: expect.stringContaining("removed in 1.25"),
        fix: "Use policy/v1.",
      },
    ]);
  });

  test("good practice gives exit code 0, and 1 under the regulated profile", async () => {
    const folder = folderWith({ "api.yaml": flawless({ hostUsers: true }) });
    expect(await check(folder)).toMatchObject({ exitCode: 0, findings: [{ level: "advisory" }] });
    expect(await check(folder, ["--profile", "regulated"])).toMatchObject({
      exitCode: 1,
      findings: [{ level: "mandatory" }],
    });
  });

  test("standard input is read for -", async () => {
    const report = await check(folderWith(), ["-"], { input: toYaml(oldBudget()) });
    expect(report).toMatchObject({ exitCode: 1, findings: [{ file: "<stdin>", line: 1 }] });
  });

  test("--pod-security sets the level for a namespace that declares none", async () => {
    const folder = folderWith({ "api.yaml": flawless() });
    expect(rulesOf(await check(folder))).toEqual([]);
    expect(new Set(rulesOf(await check(folder, ["--pod-security", "restricted"])))).toEqual(new Set(["pod-security"]));
  });

  test("removals follow --target, and features --cluster-version", async () => {
    const folder = folderWith({ "all.yaml": [flawless(), object("storage.k8s.io/v1beta1", "VolumeAttributesClass")] });
    expect(rulesOf(await check(folder, ["--target", "1.37"]))).toContain("removed-api");
    const earlier = await check(folder, ["--target", "1.33", "--cluster-version", "1.32"]);
    expect(rulesOf(earlier)).not.toContain("removed-api");
    expect(earlier.findings).toContainEqual(
      expect.objectContaining({ rule: "unavailable-feature", path: "spec.template.spec.hostUsers" }),
    );
  });

  test("a Pod is checked as a static one in etc/kubernetes/manifests or a folder given with --static-pods, and nowhere else", async () => {
    const withAccount = pod({ serviceAccountName: "agent" });
    const files = [
      "etc/kubernetes/manifests/a",
      "etc/kubernetes/manifests/apps/b.yaml",
      "node/c.yaml",
      "node-tools/d.yaml",
    ];
    const folder = folderWith(Object.fromEntries(files.map((file) => [file, withAccount])));
    const { findings } = await check(folder, [".", "--static-pods", "node"]);
    expect(findings.filter(({ rule }) => rule === "static-pod-api-reference").map(({ file }) => file)).toEqual([
      files[0],
      files[2],
    ]);
  });

  test("the legacy stack's manifests report each deliberate fault at its line", async () => {
    const { findings, exitCode } = await check(checkout, ["stacks/legacy/manifests"]);
    const lineOf = (wanted) => {
      const { file, line } = findings
        .flatMap((finding) => finding.parts?.map((part) => ({ ...finding, ...part })) ?? finding)
        .find(({ rule }) => rule === wanted);
      return readFileSync(join(checkout, file), "utf8").split("\n")[line - 1].trim();
    };
    expect(exitCode).toBe(1);
    expect(
      ["kube-proxy-mode", "cgroup-v1", "static-pod-api-reference", "removed-api", "host-path", "resource-requests"].map(
        lineOf,
      ),
    ).toEqual([
      "mode: ipvs",
      "failCgroupV1: false",
      "- secretRef:",
      "apiVersion: storage.k8s.io/v1beta1",
      "path: /",
      "- name: reports",
    ]);
  });

  test("policy-pack prints a folder that Pulumi can load, of the package's version", async () => {
    const folder = (await plimsoll(folderWith(), ["policy-pack"])).stdout.trim();
    const [pack, library] = [folder, checkout].map((at) => JSON.parse(readFileSync(join(at, "package.json"), "utf8")));
    expect(["PulumiPolicy.yaml", pack.main].map((file) => existsSync(join(folder, file)))).toEqual([true, true]);
    expect(pack.version).toBe(library.version);
  });
});

describe("exit code 2", () => {
  test.each([
    [["--target", "1.39"], /--target: "1\.39" is not a Kubernetes version.*1\.30 to 1\.38/],
    [["--target", "latest"], /not a Kubernetes version/],
    [["--format", "xml"], /Allowed choices are text, json, sarif, markdown/],
    [["--traget", "1.37"], /Did you mean --target/],
    [["--config", "missing.yaml"], /Cannot read .*missing\.yaml/],
    [["--static-pods", "missing"], /--static-pods: missing is not a folder/],
    [["--values", "api.yaml"], /--values is for a chart/],
    [["missing.yaml"], /missing\.yaml: there is no such file/],
    [["notes.yaml"], /No Kubernetes object was found in notes\.yaml/],
    [["-"], /No Kubernetes object was found/],
    [["--kubeconfig", "missing"], /Cannot read missing: there is no such file/],
    [["--context", "prod"], /no context "prod" with a cluster\. It has: staging\./],
  ])("for %j", async (args, message) => {
    const folder = folderWith({
      "api.yaml": flawless(),
      "notes.yaml": "todo: []\n",
      kubeconfig: { contexts: [{ name: "staging", context: { cluster: "staging" } }] },
    });
    const result = await plimsoll(folder, ["check", ...args], { env: { KUBECONFIG: join(folder, "kubeconfig") } });
    expect(result.stderr).toMatch(message);
    expect(result.stderr).not.toMatch(/\n\s+at /);
    expect(result.exitCode).toBe(2);
  });

  test("for a broken file, while the other files and its other documents are still checked", async () => {
    const folder = folderWith({
      "a.yaml": `kind: Pod\nmetadata:\n  name: a\n name: b\n---\n${toYaml(oldBudget("after"))}`,
      "b.yaml": oldBudget("beside"),
    });
    const report = await check(folder);
    expect(report).toMatchObject({
      exitCode: 2,
      errors: [{ file: "a.yaml", line: 4 }],
      summary: { failed: 2, notInspected: 1 },
    });
    expect(report.stderr).toMatch(/^plimsoll: a\.yaml:4: not valid YAML/);
    expect((await plimsoll(folder, ["check"])).stdout).toContain("Incomplete: 1 input could not be read.");
  });
});

describe("a folder", () => {
  test("is searched for manifests, once each, past everything else", async () => {
    const folder = folderWith({
      "plimsoll.yaml": { ignore: ["vendor", "*/fixtures/*"] },
      "apps/a.YML": oldBudget("a"),
      "apps/b.json": JSON.stringify(oldBudget("b")),
      "apps/fixtures/broken.yaml": "{",
      "vendor/c.yaml": oldBudget("c"),
      "node_modules/d.yaml": oldBudget("d"),
      ".cache/e.yaml": oldBudget("e"),
      "README.md": "kind: Pod",
      "tsconfig.json": '{\n  // strict\n  "compilerOptions": {},\n}',
      "compose.yaml": "services:\n  web:\n    ports: [22:22]\n",
      "cloudformation.yaml": "Resources:\n  Bucket: !Ref Name\n  Tags: !Split [a, b]\n",
    });
    symlinkSync(folder, join(folder, "apps/loop"));
    symlinkSync("nowhere", join(folder, "dangling"));
    const report = await check(folder, [".", "apps/b.json"]);
    expect(report).toMatchObject({ exitCode: 1, errors: [], summary: { objects: 2 } });
    expect(report.findings.map(({ name }) => name)).toEqual(["a", "b"]);
  });
});

describe("exceptions", () => {
  const checkWith = (...exceptions) => folderWith({ "plimsoll.yaml": { exceptions }, "apps/jobs.yaml": oldBudget() });

  test("let a finding pass, which stays in the report", async () => {
    const report = await check(checkWith(exception()));
    expect(report).toMatchObject({
      exitCode: 0,
      summary: { excepted: 1, blocking: 0 },
      exceptions: [{ status: "used", findings: 1 }],
    });
    expect(report.findings).toMatchObject([{ verdict: "excepted", level: "mandatory", exception: exception() }]);
  });

  test("name a file from the folder of plimsoll.yaml, wherever the command runs", async () => {
    const folder = checkWith(exception({ scope: { file: "apps/*.yaml" } }));
    expect(await check(join(folder, "apps"))).toMatchObject({ exitCode: 0, summary: { excepted: 1 } });
  });

  test.each(["text", "json", "sarif", "markdown"])(
    "show in the %s report: used, expired and unused",
    async (format) => {
      const folder = checkWith(
        exception(),
        exception({ owner: "lapsed-team", expires: "2020-01-01" }),
        exception({ owner: "idle-team", rule: "host-path" }),
      );
      const { stdout } = await plimsoll(folder, ["check", "--format", format]);
      expect(stdout).toMatch(/risk-engineering.*Its chart is being replaced/);
      expect(stdout).toMatch(/lapsed-team.*expired/);
      expect(stdout).toMatch(/idle-team.*(matched nothing|unused)/);
    },
  );
});
