import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { object } from "../../../policy-pack/support/objects";
import { folderWith } from "../../../support/folder";
import { check, exception, flawless, oldBudget, plimsoll } from "../../support";

/** Advisory by default, and blocking under regulated. */
const careless = flawless({ hostUsers: true });
const ESTATE = {
  "prod/plimsoll.yaml": { profile: "regulated" },
  "prod/apps/api.yaml": careless,
  "dev/api.yaml": careless,
};

const blockingFiles = ({ findings }) =>
  findings.filter(({ level, verdict }) => level === "mandatory" && verdict === "fail").map(({ file }) => file);

test.each([["prod"], ["prod/apps"], ["prod/apps/api.yaml"], ["."], ["dev", "prod"], []].map((paths) => [paths]))(
  "check %j applies prod/plimsoll.yaml to prod, and to nothing else",
  async (paths) => {
    const report = await check(folderWith(ESTATE), paths);
    expect([report.exitCode, blockingFiles(report)]).toEqual([1, ["prod/apps/api.yaml"]]);
    expect(report.sources).toContainEqual(
      expect.objectContaining({ setting: "profile", value: "regulated", name: "prod/plimsoll.yaml" }),
    );
  },
);

test("a report on several folders names each one's settings, and claims only the lowest", async () => {
  const folder = folderWith(ESTATE);
  expect(await check(folder)).toMatchObject({ profile: "default", summary: { objects: 2, failed: 2, blocking: 1 } });
  const { stdout } = await plimsoll(folder, ["check"]);
  expect(stdout).toContain("prod: profile regulated, from prod/plimsoll.yaml");
  expect(stdout).toContain(".: profile default, by default");
});

test("a link does not take a file away from its settings", async () => {
  const folder = folderWith(ESTATE);
  symlinkSync("prod/apps", join(folder, "current"));
  symlinkSync("../dev/api.yaml", join(folder, "prod/shared.yaml"));
  expect(blockingFiles(await check(folder, ["current"]))).toEqual(["current/api.yaml"]);
  expect(blockingFiles(await check(folder))).toContain("prod/shared.yaml");
});

test("--config and flags hold for every folder", async () => {
  const folder = folderWith({ ...ESTATE, "lax.yaml": "profile: default" });
  expect(blockingFiles(await check(folder, ["--config", "lax.yaml"]))).toEqual([]);
  expect(blockingFiles(await check(folder, ["--profile", "regulated"]))).toHaveLength(2);
});

test("a folder's file lowers only what it states", async () => {
  const folder = folderWith({
    "plimsoll.yaml": { profile: "regulated", images: { registries: ["registry.example.com/approved"] } },
    "silent/plimsoll.yaml": { target: "1.37" },
    "silent/api.yaml": careless,
    "sandbox/plimsoll.yaml": { profile: "default", images: { registries: ["registry.example.com"] } },
    "sandbox/api.yaml": careless,
  });
  const report = await check(folder);
  expect(report.findings.filter(({ level }) => level === "mandatory")).toMatchObject([
    { file: "silent/api.yaml" },
    { file: "silent/api.yaml" },
  ]);
});

test("files beside the working folder keep its settings", async () => {
  const folder = folderWith({ ...ESTATE, "plimsoll.yaml": { profile: "default" } });
  expect(blockingFiles(await check(join(folder, "prod"), ["../dev"]))).toEqual(["../dev/api.yaml"]);
});

test("a folder's exceptions and `ignore` hold there, and nowhere else", async () => {
  const folder = folderWith({
    "dev/plimsoll.yaml": { exceptions: [exception()], ignore: ["*old.yaml"] },
    "dev/budget.yaml": oldBudget(),
    "dev/old.yaml": "{",
    "prod/old.yaml": oldBudget(),
  });
  const report = await check(folder);
  expect([report.errors, blockingFiles(report)]).toEqual([[], ["prod/old.yaml"]]);
});

test.each(["namespaces.yaml", "platform/namespaces.yaml"])(
  "a Namespace in %s holds for a team's pods",
  async (file) => {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    const folder = folderWith({
      [file]: object("v1", "Namespace", {}, { name: "risk", namespace: undefined, labels }),
      "platform/plimsoll.yaml": { target: "1.37" },
      "team/plimsoll.yaml": { target: "1.37" },
      "team/api.yaml": flawless(),
    });
    const report = await check(folder);
    expect(report.findings).toContainEqual(expect.objectContaining({ rule: "pod-security", file: "team/api.yaml" }));
    expect(report.summary.objects).toBe(2);
  },
);

test("a folder's broken plimsoll.yaml stops the check", async () => {
  const result = await plimsoll(folderWith({ ...ESTATE, "prod/plimsoll.yaml": "profil: regulated" }), ["check"]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("prod/plimsoll.yaml:1") });
});

test.each([
  ["prod", [true, false]],
  [".", [true, true]],
])("baseline %s records each folder's findings beside its settings", async (path, written) => {
  const folder = folderWith(ESTATE);
  const exceptionFlags = ["--findings", "--owner=risk", "--reason=Accepted.", "--expires=2999-12-31"];
  expect(await plimsoll(folder, ["baseline", path, ...exceptionFlags])).toMatchObject({ exitCode: 0 });
  expect(["prod", "."].map((at) => existsSync(join(folder, at, "plimsoll.baseline.yaml")))).toEqual(written);
  expect(await check(folder, [path])).toMatchObject({ exitCode: 0, summary: { excepted: 1 } });
  expect(await check(join(folder, "prod"))).toMatchObject({ exitCode: 0, summary: { excepted: 1 } });
});
