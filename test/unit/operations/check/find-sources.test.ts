import { relative } from "node:path";
import { findSources } from "../../../../policy-pack/inputs/files/sources";
import { Projects } from "../../../../operations/check/projects";
import { folderWith } from "../../support/folder";

test("below a kustomization, further ones are found and its own files and charts are not", () => {
  const folder = folderWith({
    "app/kustomization.yaml": "resources: [deployment.yaml]",
    "app/deployment.yaml": "",
    "app/patches/replicas.yaml": "",
    "app/charts/redis/Chart.yaml": "",
    "app/overlays/prod/kustomization.yaml": "resources: [../..]",
    "plain.yaml": "",
  });
  const sources = findSources([folder], new Projects({}));
  expect(sources.map(({ type, path }) => `${type} ${relative(folder, path)}`)).toEqual([
    "kustomization app",
    "kustomization app/overlays/prod",
    "file plain.yaml",
  ]);
});
