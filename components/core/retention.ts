import type * as pulumi from "@pulumi/pulumi";
import { rendersToFiles } from "./render-mode";

/*
 * Options for objects that outlive the stack or that several stacks share. Such objects are Patch resources, because a
 * patch creates its object or adopts an existing one, and an ordinary resource fails if the object exists.
 */

export function forceFieldManager(manager: string) {
  return { "pulumi.com/patchFieldManager": manager, "pulumi.com/patchForce": "true" };
}

/** A rendered file is not retained, since nothing else would ever remove it. */
export function retainOptions(parent: pulumi.ComponentResource): pulumi.CustomResourceOptions {
  return { parent, retainOnDelete: !rendersToFiles(parent) };
}

interface SharedOptions extends pulumi.CustomResourceOptions {
  readonly sharedByComponents?: true;
}

/** For a cluster-wide object with no labels of its own, which every component of a type applies under the same name. */
export function sharedOptions(parent: pulumi.ComponentResource): SharedOptions {
  return { ...retainOptions(parent), sharedByComponents: true };
}

export function isSharedObject(options: SharedOptions): boolean {
  return options.sharedByComponents === true;
}
