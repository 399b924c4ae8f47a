import * as pulumi from "@pulumi/pulumi";

/** Whether the component's objects become files. With no cluster to clean up or keep them, Pulumi has to remove each. */
export function rendersToFiles(component: pulumi.ComponentResource): boolean {
  const usesDefaultProvider = component.getProvider("kubernetes:core/v1:Namespace") === undefined;
  return usesDefaultProvider && Boolean(new pulumi.Config("kubernetes").get("renderYamlToDirectory"));
}
