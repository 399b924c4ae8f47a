import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readAttachment, risksInTests } from "../../../../../operations/upgrade/plan/attachments";
import { Code } from "../../../../../operations/upgrade/stack/code";
import { pathBetween, risksInAddOns } from "../../../../../operations/upgrade/plan/upgrade-path";
import { Secrets } from "../../../../../operations/upgrade/stack/secrets";
import { Field } from "../../../../../lib/util/field";
import { folderWith, write } from "../../../support/folder";
import { plimsoll } from "../../../cli/support";

describe("the path", () => {
  test("stops at every minor, with what each removes", () => {
    const { from, through } = pathBetween(31, 33);
    expect([from, ...through.map(({ version }) => version)]).toEqual(["1.31", "1.32", "1.33"]);
    expect(through[0]).toMatchObject({
      endOfSupport: "2026-02-28",
      removedApis: expect.arrayContaining(["flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema"]),
    });
  });

  test("is empty where the version stays, and has only its end where the start is not known", () => {
    expect(pathBetween(37, 37).through).toEqual([]);
    expect(pathBetween(undefined, 37)).toMatchObject({ from: undefined, through: [{ version: "1.37" }] });
  });
});

test.each([
  [["v1.19.2-eksbuild.1"], { cilium: ">=1.19 <1.21" }, []],
  [["v1.18.0", "v1.19.0"], { cilium: ">=1.19" }, ["It runs v1.18.0, outside"]],
  [[], { cilium: "*" }, ["not known"]],
  [["v1.19.0"], { cillium: "*" }, ["Did you mean cilium?", "no range"]],
  [["v1.19.0"], {}, ["no range"]],
])("an add-on at %j under %j", (versions, ranges, details) => {
  const risks = risksInAddOns([{ category: "cni", name: "cilium", versions, namespaces: [] }], ranges);
  expect(risks.map(({ detail }) => detail)).toEqual(details.map((detail) => expect.stringContaining(detail)));
});

describe("test results", () => {
  test("none, a failure and an empty run are each a risk", () => {
    const test = (passed: number, failed: number) => ({
      name: "smoke.xml",
      digest: "",
      results: { passed, failed, skipped: 0 },
    });
    expect([[], [test(1, 1)], [test(0, 0)], [test(1, 0)]].map((tests) => risksInTests(tests).length)).toEqual([
      1, 1, 1, 0,
    ]);
  });
});

describe("secrets", () => {
  const secrets = new Secrets(
    {
      "app:password": { value: "correct horse", secret: true },
      "app:database": {
        objectValue: { host: "db.example.com", users: [{ password: "battery staple" }] },
        secret: true,
      },
      "app:fromElsewhere": { objectValue: { token: "from an environment" }, secret: true },
      "app:signs": { value: `Tr0ub4dor&"3`, secret: true },
      "app:short": { value: "true", secret: true },
      "app:word": { value: "mandatory", secret: true },
    },
    Field.root({
      password: { secure: "…" },
      "app:database": { host: "db.example.com", users: [{ password: { secure: "…" } }] },
    }),
  );

  test("are taken out of every text, and nothing else is", () => {
    const data = {
      level: "mandatory",
      notes: ["correct horse!", btoa("battery staple"), "from an environment", "db.example.com is true"],
    };
    expect(secrets.redact(data)).toEqual({
      level: "mandatory",
      notes: ["[secret]!", "[secret]", "[secret]", "db.example.com is true"],
    });
  });

  test.each([
    ["logged in with correct horse", "the value of app:password"],
    [Buffer.from("\ufeffbattery staple", "utf16le"), "the value of app:database"],
    [Buffer.from("battery staple", "utf16le"), "the value of app:database"],
    [Buffer.concat([Buffer.from("log\n"), Buffer.from("-----BEGIN PRIVATE KEY-----", "utf16le")]), "a private key"],
    ...["Tr0ub4dor&amp;&quot;3", 'Tr0ub4dor&amp;"3', 'Tr0ub4dor&\\"3', "Tr0ub4dor%26%223"].map((form) => [
      form,
      "the value of app:signs",
    ]),
    ...["a", "ab", "abc"].map((user) => [`Basic ${btoa(`${user}:correct horse!`)}`, "the value of app:password"]),
    ["-----BEGIN OPENSSH PRIVATE KEY-----", "a private key"],
  ])("keep an attachment out of the record (%#)", (content, message) => {
    expect(() => readAttachment(join(folderWith({ log: content }), "log"), "log", secrets)).toThrow(
      `log holds ${message}`,
    );
  });
});

describe("the code", () => {
  function repository(files) {
    const root = folderWith(files);
    rmSync(join(root, ".git"), { recursive: true });
    execFileSync("git", ["init", "--quiet"], { cwd: root });
    return root;
  }

  test("is all of the repository that git does not ignore, submodules too", () => {
    const root = repository({
      ".gitignore": "out/",
      "infra/index.ts": "",
      "lib/é.ts": "",
      "out/log": "",
      "vendor/a.ts": "",
      "record/1.json": "",
    });
    execFileSync("git", ["init", "--quiet"], { cwd: join(root, "vendor") });
    expect(Object.keys(new Code(join(root, "infra")).digests([join(root, "record")]))).toEqual([
      ".gitignore",
      "infra/index.ts",
      "lib/é.ts",
      "vendor/a.ts",
    ]);
  });

  test("includes a project and a compiled program that git ignores", () => {
    const root = repository({
      ".gitignore": "work/\nbin/",
      "work/Pulumi.yaml": "",
      "work/index.ts": "",
      "bin/index.js": "",
      "bin/part.js": "",
    });
    const code = new Code(join(root, "work"), [join(root, "work/Pulumi.yaml"), join(root, "bin/index.js")]);
    expect(Object.keys(code.digests([])).sort()).toEqual([
      ".gitignore",
      "bin/index.js",
      "bin/part.js",
      "work/Pulumi.yaml",
      "work/index.ts",
    ]);
  });

  test("is not that of its commit while it has a file that was never added, but for the record", () => {
    const root = repository({ "index.ts": "" });
    for (const args of [
      ["add", "."],
      ["commit", "--quiet", "--no-gpg-sign", "--message=Start"],
    ])
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: root });
    const isModified = () => new Code(root).commit(new Code(root).digests([join(root, "record")])).isModified;
    write(root, { "record/000001.json": "" });
    expect(isModified()).toBe(false);
    write(root, { "app/extra.ts": "" });
    expect(isModified()).toBe(true);
  });

  test("changes with the file that a link leads to", () => {
    const [root, outside] = [repository({}), folderWith({ "values.yaml": "1" })];
    symlinkSync(join(outside, "values.yaml"), join(root, "values.yaml"));
    const before = new Code(root).digests([]);
    write(outside, { "values.yaml": "2" });
    expect(new Code(root).digests([])).not.toEqual(before);
  });

  test("includes a file that is reached through one of its links, or that a link from outside leads to", () => {
    const [root, outside] = [repository({ "signers.yaml": "" }), folderWith({ "signers.yaml": "" })];
    symlinkSync(outside, join(root, "trusted"));
    symlinkSync(join(root, "signers.yaml"), join(outside, "link.yaml"));
    const paths = [
      join(root, "signers.yaml"),
      join(root, "trusted/signers.yaml"),
      join(outside, "link.yaml"),
      join(outside, "signers.yaml"),
    ];
    expect(paths.map((path) => new Code(root).includes(path))).toEqual([true, true, true, false]);
  });
});

const change = { title: "Upgrade", purpose: "Support", rollback: { owner: "platform", procedure: "Restore." } };

test.each([
  [{ rollback: undefined }, "rollback: It is required."],
  [{ version: 1.3 }, "For 1.30, put it in quotes"],
  [{ version: "1.99" }, "is not a Kubernetes version that this release"],
  [{ addOns: { cilium: "newish" } }, "addOns.cilium: Give a range"],
  [{ window: { from: "2027-01-09T22:00", to: "2027-01-10T02:00Z" } }, "window.from: Give a time with its zone"],
  [{ window: { from: "2027-01-10T02:00Z", to: "2027-01-09T22:00Z" } }, "must be before"],
  [{ rollback: { ...change.rollback, criteria: { workload: { tolerate: 1 } } } }, 'Did you mean "workloads"'],
])("a change with %j is refused before anything runs", async (fields, message) => {
  const cwd = folderWith({ "change.yaml": { ...change, ...fields } });
  const result = await plimsoll(cwd, [
    "upgrade",
    "plan",
    "change.yaml",
    "--stack=prod",
    "--signers=none",
    "--key=none",
  ]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
