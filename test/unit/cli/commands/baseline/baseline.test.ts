import { existsSync } from "node:fs";
import { join } from "node:path";
import { access, binding, kubeletConfig, namespace, role } from "../../../policy-pack/support/objects";
import { folderWith, write } from "../../../support/folder";
import { BASELINE, baselineIn, blocking, exceptionFlags } from "./support";
import { check, oldBudget, plimsoll } from "../../support";

const tenant = (level, groups, verbs) => [
  namespace({ "pod-security.kubernetes.io/enforce": level }),
  role(access(verbs, ["apps"], ["deployments"])),
  binding("Role/api", groups),
];

test("records privileges, and then any that grows blocks", async () => {
  const folder = folderWith({ "tenant.yaml": tenant("restricted", ["Group/risk"], ["get"]) });
  expect(await plimsoll(folder, ["baseline"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("1 namespace level, 1 grant, 1 role"),
  });
  expect(baselineIn(folder)).toEqual({
    version: 1,
    privileges: {
      namespaces: { risk: "restricted" },
      grants: { risk: { "Role/api": ["Group/risk"] } },
      roles: { "Role/risk/api": ["get apps/deployments"] },
    },
    exceptions: [],
  });
  expect((await check(folder)).exitCode).toBe(0);

  write(folder, { "tenant.yaml": tenant("baseline", ["Group/risk", "Group/interns"], ["get", "delete"]) });
  expect(blocking(await check(folder)).map(({ rule, kind }) => `${rule} ${kind}`)).toEqual([
    "namespace-privilege Namespace",
    "namespace-privilege Role",
    "namespace-privilege RoleBinding",
  ]);
  await plimsoll(folder, ["baseline"]);
  expect((await check(folder)).exitCode).toBe(0);
});

test("records what blocks today, so that only new findings do", async () => {
  const old = { "jobs.yaml": [oldBudget("a*")], "kubelet.yaml": kubeletConfig({ failCgroupV1: false }) };
  const folder = folderWith(old);
  expect((await plimsoll(folder, ["baseline", ...exceptionFlags()])).stdout).toContain("2 added");
  expect(await check(folder)).toMatchObject({ exitCode: 0, summary: { excepted: 2 } });

  write(folder, { "jobs.yaml": [oldBudget("ab"), oldBudget("a*")], "other.yaml": old["kubelet.yaml"] });
  expect(blocking(await check(folder)).map(({ name, file }) => name ?? file)).toEqual(["ab", "other.yaml"]);
});

test("recording again keeps each date, and drops what is fixed", async () => {
  const folder = folderWith({ "jobs.yaml": [oldBudget("kept"), oldBudget("fixed")] });
  await plimsoll(folder, ["baseline", ...exceptionFlags("2998-01-01")]);
  write(folder, { "jobs.yaml": [oldBudget("kept"), oldBudget("new")] });
  const dates = () => baselineIn(folder).exceptions.map(({ scope, expires }) => [scope.name, expires]);

  await plimsoll(folder, ["baseline"]);
  expect(dates()).toEqual([
    ["fixed", "2998-01-01"],
    ["kept", "2998-01-01"],
  ]);
  expect((await plimsoll(folder, ["baseline", ...exceptionFlags("2999-01-01")])).stdout).toContain(
    "1 added, 1 kept, 1 dropped",
  );
  expect(dates()).toEqual([
    ["kept", "2998-01-01"],
    ["new", "2999-01-01"],
  ]);
});

test("is written where plimsoll.yaml says, which must then exist", async () => {
  const folder = folderWith({
    "plimsoll.yaml": { baseline: "approved.yaml" },
    "tenant.yaml": tenant("restricted", [], ["get"]),
  });
  expect(await check(folder)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("approved.yaml") });
  await plimsoll(folder, ["baseline"]);
  expect((await check(folder)).exitCode).toBe(0);
});

test.each([
  [["--findings"], "needs --owner, --reason and --expires"],
  [["--owner", "platform"], "go with --findings"],
  [exceptionFlags("2020-01-01"), "has passed"],
  [exceptionFlags("2999-02-30"), "YYYY-MM-DD"],
  [["jobs.yaml", "broken.txt"], "would be incomplete"],
])("writes nothing for %j", async (args, message) => {
  const folder = folderWith({ "jobs.yaml": oldBudget(), "broken.txt": "{" });
  expect(await plimsoll(folder, ["baseline", ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(folder, BASELINE))).toBe(false);
});
