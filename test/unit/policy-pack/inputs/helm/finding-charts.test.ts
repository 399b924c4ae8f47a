import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { openProject } from "../../../../../policy-pack/config/project";
import { loadChart } from "../../../../../policy-pack/inputs/helm/chart";
import { setFlags } from "../../../../../policy-pack/inputs/helm/flags";
import { renderRelease } from "../../../../../policy-pack/inputs/helm/release";
import { parseArchiveAddress, parseOciReference } from "../../../../../policy-pack/inputs/helm/remote-charts";
import { bestVersion } from "../../../../../policy-pack/inputs/helm/versions";
import { folderWith } from "../../../support/folder";

// Without Helm, a request that is allowed ends at "not on PATH", and nothing is downloaded.
const { env } = process;
beforeAll(() => void (process.env = { PATH: "", PLIMSOLL_CACHE: folderWith() }));
afterAll(() => void (process.env = env));
const ALLOWED = /takes Helm, which is not on PATH/;

function render(chart, files = {}) {
  const folder = folderWith(files);
  const request = { release: "a", namespace: "a", project: openProject(folder), file: "release.yaml" };
  return renderRelease({ ...request, chart: chart === "app" ? join(folder, chart) : chart });
}

test.each([
  [undefined, "v2.1.0"],
  ["1.x", "1.10.0+build"],
  [">= 1.0, < 1.10", "1.2.0"],
  ["^1.0 != 1.10.0+build", "1.2.0"],
  ["~1.2", "1.2.0"],
  ["2.1.0", "v2.1.0"],
  [">=0.0.0-0", "3.0.0-rc.1"],
  [">=0-0", "3.0.0-rc.1"],
  ["~1.2-0", "1.2.0"],
  ["^1-0", "1.10.0+build"],
  ["4.0.0", undefined],
  ["latest", undefined],
])("the range %s selects %s", (range, version) => {
  expect(bestVersion(["1.0.0", "1.10.0+build", "1.2.0", "v2.1.0", "3.0.0-rc.1"], range)).toBe(version);
});

test("references are split into their parts", () => {
  expect(parseOciReference("oci://example.invalid:5000/a/db:1.0.0_b@sha256:00")).toEqual({
    repository: "oci://example.invalid:5000/a",
    name: "db",
    version: "1.0.0+b",
    digest: "sha256:00",
  });
  expect(parseArchiveAddress("https://example.invalid/a/my-db-1.0.0-rc.1.tgz?x=/y")).toMatchObject({
    repository: "https://example.invalid/a",
    name: "my-db",
    version: "1.0.0-rc.1",
  });
});

test.each([
  ["https://example.invalid/team", "db", true],
  ["https://EXAMPLE.invalid/team/more/", "db", true],
  ["https://example.invalid/teams", "db", false],
  ["https://example.invalid/team/../other", "db", false],
  ["https://example.invalid/team", "../other/db", false],
  ["https://example.invalid.other.invalid/team", "db", false],
  ["https://example.invalid@other.invalid/team", "db", false],
  ["http://example.invalid/team", "db", false],
])("a listed registry covers %s %s: %s", async (repository, name, isAllowed) => {
  const settings = { "plimsoll.yaml": { helm: { registries: ["https://example.invalid/team"] } } };
  expect(ALLOWED.test((await render({ repository, name }, settings)).cause)).toBe(isAllowed);
});

test("a chart that is not at hand names the setting, the versions that are, and no token", async () => {
  const files = {
    "plimsoll.yaml": { helm: { chartFolders: ["vendor"] } },
    "vendor/any/Chart.yaml": { name: "db", version: "1.0.0" },
  };
  const chart = { repository: "https://ci:Hunter2@example.invalid/Hunter2", name: "db" };
  const result = await render({ ...chart, version: "2.0.0" }, files);
  expect(result).toMatchObject({ isUnavailable: true, setting: "helm.registries", file: "release.yaml" });
  expect(result.message).toMatch(/has only 1\.0\.0\. Add https:\/\/example\.invalid to/);
  expect(result.message).not.toContain("Hunter2");
  expect((await render({ ...chart, version: "1.x" }, files)).cause).toMatch(ALLOWED);
  expect(await render("oci://example.invalid/db:1.0.0@sha256:00", files)).toMatchObject({ isUnavailable: true });
});

test.each([
  ["app", "1.0.0", /in a cycle/],
  ["absent", "1.0.0", /has no Chart\.yaml/],
  ["common", "2.0.0", /has the version 1\.0\.0, and the chart asks for 2\.0\.0/],
  ["../elsewhere", "1.0.0", /outside the repository/],
])("a dependency on file://../%s %s is refused", async (folder, version, cause) => {
  const dependencies = [{ name: "common", version, repository: `file://../${folder}` }];
  const files = {
    "app/Chart.yaml": { name: "app", dependencies },
    "common/Chart.yaml": { name: "common", version: "1.0.0" },
  };
  expect((await render("app", files)).cause).toMatch(cause);
});

test("an archive that expands past the limit is refused", () => {
  const archive = Buffer.concat(Array(101).fill(gzipSync(Buffer.alloc(2 ** 20))));
  expect(() => loadChart(archive)).toThrow(/limit of 100 MiB/);
});

test("a comma in a parameter does not start another", () => {
  const values = [
    { name: "a", value: "x,b=y\\,z" },
    { name: "list", value: "{x,y}" },
    { name: "c", value: "x,y", as: "literal" },
  ];
  expect(setFlags(values)).toEqual({ set: ["a=x\\,b=y\\,z", "list={x,y}"], "set-literal": ["c=x,y"] });
});
