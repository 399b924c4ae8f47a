// The part of plimsoll.yaml that says how charts and kustomizations are rendered.
import * as z from "zod";
import { section, text } from "./common-schema";
import { API_VERSION_ADVICE, API_VERSION } from "./render-settings";

export const apiVersionsSchema = z.array(text.regex(API_VERSION, API_VERSION_ADVICE));

const chart = section({
  path: text.describe("The chart's folder."),
  release: text.optional().describe('The name of the release. Defaults to "release".'),
  namespace: text.optional().describe('The namespace that the release goes in. Defaults to "default".'),
  valueFiles: z.array(text).optional().describe("Files of values. A later one overrides an earlier one."),
  values: z
    .record(z.string(), z.unknown(), "It must be a map of values. List files under valueFiles.")
    .optional()
    .describe("Values that override those of the files."),
  apiVersions: apiVersionsSchema.optional().describe("APIs that this release's cluster serves too."),
  cluster: text.optional().describe("A name for the cluster that the release goes in."),
});

const registry = text.regex(
  /^(?:\*|[a-z][a-z0-9+]*:\/\/[^\s/*@?#]+(?:\/[^\s*?#]*)?)$/,
  'Give an address with no password, such as https://charts.example.com or oci://ghcr.io/example, or "*" for any.',
);

export const renderShape = {
  charts: z.array(chart).optional().describe("How to render the charts here. A chart may be listed several times."),
  helm: section({
    chartFolders: z.array(text).optional().describe("Folders with copies of remote charts, unpacked or as archives."),
    registries: z.array(registry).optional().describe("Helm repositories and OCI registries to download charts from."),
    buildDependencies: z.boolean().optional().describe("Whether to download the dependencies that a chart lacks."),
    readReleases: z.boolean().optional().describe("Whether a live check reads the Secrets that hold Helm's releases."),
  }).optional(),
  kustomize: section({
    enableHelm: z.boolean().optional().describe("Whether to render a kustomization's helmCharts."),
    filesOutsideRoot: z.boolean().optional().describe("Whether a kustomization may read any file in the repository."),
    remoteBases: z.boolean().optional().describe("Whether kustomize may download bases and files."),
  }).optional(),
};
