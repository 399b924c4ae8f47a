import * as pulumi from "@pulumi/pulumi";

/** Whether the default provider renders the component's objects to files instead of applying them to a cluster. */
export function rendersToFiles(component: pulumi.ComponentResource): boolean {
  const usesDefaultProvider = component.getProvider("kubernetes:core/v1:Namespace") === undefined;
  return usesDefaultProvider && Boolean(new pulumi.Config("kubernetes").get("renderYamlToDirectory"));
}
