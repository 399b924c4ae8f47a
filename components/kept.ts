import type * as pulumi from "@pulumi/pulumi";
import { rendersToFiles } from "./render-mode";

/*
 * For objects that outlive the stack, or that several stacks share. They are patches, since a patch makes its object or
 * takes up the one that is there, and an ordinary resource refuses to.
 */

export function takesOverAs(manager: string) {
  return { "pulumi.com/patchFieldManager": manager, "pulumi.com/patchForce": "true" };
}

export function keptUnder(parent: pulumi.ComponentResource): pulumi.CustomResourceOptions {
  return { parent, retainOnDelete: !rendersToFiles(parent) };
}
