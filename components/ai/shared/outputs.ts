import * as pulumi from "@pulumi/pulumi";
import { after } from "../../core/outputs";
import { selectorOf } from "../../pod/pod";

/** The outputs that every part has. Whatever uses its name or its host is created after `ready`. */
export function partOutputs(name: string, namespace: pulumi.Input<string>, ready: pulumi.Resource) {
  return {
    name: after([ready], name),
    host: after([ready], pulumi.interpolate`${name}.${namespace}.svc`),
    podLabels: pulumi.output(selectorOf(name)),
  };
}
