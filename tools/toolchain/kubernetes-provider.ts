import type { Patch } from "./go";

const main = "cmd/pulumi-resource-kubernetes";

/**
 * The provider drops, without a word, every field that its compiled-in k8s.io/api does not know, and the newest source
 * that can be had as a Go module predates Kubernetes 1.37. So go.mod raises its libraries, and this makes it compile.
 */
export const kubernetesProviderPatch: Patch = {
  module: "github.com/pulumi/pulumi-kubernetes/provider/v4@v4.0.0-20260115033456-f47bc2d6f199",
  sum: "h1:j2bphCf7c2YhnBrhwht2f3TNRRgcMImltUlAgzxr9H4=",
  copyTo: "kubernetes-provider",
  edits: [
    { file: "pkg/await/await.go", from: "structured-merge-diff/v4/", to: "structured-merge-diff/v6/" },
    { file: "pkg/gen/schema.go", from: "Provider: pschema.ResourceSpec{", to: "Provider: &pschema.ResourceSpec{" },
  ],
  // The main package embeds two generated files that the module leaves out. They are minified forms of these.
  copies: [
    { from: `${main}/schema.json`, to: `${main}/schema-embed.json` },
    { from: `${main}/terraform-mapping.json`, to: `${main}/terraform-mapping-embed.json` },
  ],
};

/** The release that the pinned commit became. */
export const kubernetesProviderSourceVersion = "4.25.0";
