import { fluxSource, helmRelease } from "../../../../support/gitops";
import { folderWith } from "../../../support/folder";
import { check, plimsoll } from "../../support";

const remoteBases = Object.fromEntries(
  Array.from({ length: 12 }, (_, index) => [
    `app${index}/kustomization.yaml`,
    { resources: ["https://example.invalid/all.yaml"] },
  ]),
);

test("errors that need one setting are counted, and only the first few are printed", async () => {
  const folder = folderWith(remoteBases);
  const { exitCode, stdout, stderr } = await plimsoll(folder, ["check"]);
  expect(exitCode).toBe(2);
  expect(stderr.trim().split("\n").slice(5)).toEqual([
    "plimsoll: 12 inputs need `kustomize.remoteBases` in plimsoll.yaml. `--format json` lists them all.",
    "plimsoll: To read the rest, add this to plimsoll.yaml:",
    "kustomize:",
    "  remoteBases: true",
  ]);
  expect(stdout.match(/Fix:/g)).toHaveLength(10);
  expect(stdout).toContain("2 more inputs could not be read");
  expect((await check(folder)).errors.map(({ setting }) => setting)).toEqual(Array(12).fill("kustomize.remoteBases"));
});

test("`ignore` is offered for a broken file only where it would apply", async () => {
  const folder = folderWith({ "old.yaml": "apiVersion: v1\nkind: Pod\nmetadata: [\n" });
  expect((await check(folder)).stderr).toMatch(/^ignore:.*\n {2}- "old.yaml"$/m);
  expect((await check(folder, ["old.yaml"])).stderr).not.toContain("ignore");
});

test("the last lines hold every setting that is needed, even one that another hides", async () => {
  const helmCharts = ["https://user:hunter2@a.example.invalid/x", "oci://b.example.invalid/y"].map((repo) => ({
    name: "web",
    repo,
  }));
  const folder = folderWith({
    "plimsoll.yaml": { helm: { registries: ["https://c.example.invalid"] } },
    "web/kustomization.yaml": { helmCharts: [...helmCharts, { name: "db", repo: "https://c.example.invalid" }] },
    "db/kustomization.yaml": { resources: ["https://example.invalid/all.yaml"] },
  });
  expect((await check(folder)).stderr.split("add this to plimsoll.yaml:\n")[1]).toBe(`helm:
  registries:
    - "https://a.example.invalid"
    - "oci://b.example.invalid"
kustomize:
  enableHelm: true
  remoteBases: true
`);
});

test.each(["text", "markdown"])("the %s report gives one fix for the charts of one registry", async (format) => {
  const release = (name) =>
    helmRelease(name, { chart: { spec: { chart: name, sourceRef: { kind: "HelmRepository", name: "all" } } } });
  const source = fluxSource("HelmRepository", "all", { url: "https://charts.example.invalid" });
  const folder = folderWith({ "all.yaml": [source, release("web"), release("db")] });
  const { stdout } = await plimsoll(folder, ["check", "--format", format]);
  expect(stdout.match(/helm\.registries/g)).toHaveLength(1);
  expect(stdout).toMatch(
    /\/web.*the chart web is in a remote[^]*\/db.*the chart db is in a remote|\/db.*the chart db is[^]*\/web.*the chart web is/,
  );
});
