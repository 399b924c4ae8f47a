import { gzipSync } from "node:zlib";
import { dump } from "js-yaml";
import { RULES } from "../../../../../policy-pack/rules";
import { deployment, object } from "../../support/objects";
import { assess } from "../../support/rule-table";

const OLD = "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata:\n  name: hunter2\n";
const base64 = (content) => Buffer.from(content).toString("base64");
const encode = (manifest, status) =>
  base64(gzipSync(JSON.stringify({ name: "batch", info: { status }, config: { password: "hunter2" }, manifest })));

function stored(revision, status, manifest = OLD, { name = "batch", release = encode(manifest, status) } = {}) {
  const metadata = { name: `sh.helm.release.v1.${name}.v${revision}`, labels: { owner: "helm", name, status } };
  return object("v1", "Secret", { type: "helm.sh/release.v1", data: { release: base64(release) } }, metadata);
}
const findingsOf = async (given, target = 32) => (await assess(RULES, given, { target })).findings;
const bare = object("v1", "Secret", {}, stored(3, "deployed").metadata);

test.each([
  ["a Secret", stored(3, "deployed"), "data.release"],
  ["a Secret's stringData", { ...bare, stringData: { release: encode(OLD, "deployed") } }, "stringData.release"],
  ["a ConfigMap", { ...bare, kind: "ConfigMap", data: { release: encode(OLD, "deployed") } }, "data.release"],
  ["a Secret with no labels", { ...stored(3, "deployed"), metadata: { name: "a" } }, "data.release"],
  [
    "a release without gzip",
    stored(3, "deployed", "", { release: base64(JSON.stringify({ manifest: OLD })) }),
    "data.release",
  ],
])("a removed API in %s blocks from the release that removes it", async (_name, given, path) => {
  const findings = await findingsOf(given);
  expect(findings).toMatchObject([
    {
      rule: "removed-api",
      level: "mandatory",
      path,
      fix: expect.stringMatching(/Before .* 1\.32.*\/v1\..*mapkubeapis/),
    },
  ]);
  expect(JSON.stringify(findings)).not.toContain("hunter2");
  expect(await findingsOf(given, 31)).toEqual([]);
});

test("a release's objects are not judged a second time, and a type is reported once", async () => {
  const manifest = [dump(deployment({ hostPID: true })), OLD, OLD].join("---\n# Source: a.yaml\n");
  expect(await findingsOf(stored(1, "deployed", manifest))).toMatchObject([{ rule: "removed-api" }]);
});

test.each([
  ["a superseded one", [stored(1, "superseded")], []],
  ["an uninstalled one", [stored(1, "uninstalled")], []],
  ["the deployed one, before a failed one", [stored(1, "deployed"), stored(2, "failed")], ["batch.v1"]],
  ["a failed one, after a deployed one", [stored(1, "deployed", ""), stored(2, "failed")], []],
  ["the last that failed, if none was deployed", [stored(9, "failed"), stored(10, "failed")], ["batch.v10"]],
  ["the newer of two that are deployed", [stored(9, "deployed"), stored(10, "deployed", "")], []],
  ["another release's", [stored(1, "deployed"), stored(2, "deployed", "", { name: "other" })], ["batch.v1"]],
])("only the revision that an upgrade reads counts: %s", async (_name, given, expected) => {
  for (const objects of [given, given.toReversed()])
    expect((await findingsOf(objects)).map(({ name }) => name.replace("sh.helm.release.v1.", ""))).toEqual(expected);
});

test.each([
  ["is not JSON", () => base64("hunter2")],
  ["has a damaged manifest", () => encode("hunter2: [", "deployed")],
  ["is cut short", () => encode(OLD, "deployed").slice(0, 60)],
  ["expands past the limit", () => base64(gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }))],
])("a release that %s is not inspected", async (_name, make) => {
  const findings = await findingsOf(stored(1, "deployed", "", { release: make() }));
  expect(findings).toMatchObject([{ rule: "coverage", verdict: "not-inspected", path: "data.release" }]);
  expect(JSON.stringify(findings)).not.toContain("hunter2");
});
