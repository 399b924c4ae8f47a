import * as pulumi from "@pulumi/pulumi";
import * as library from "../index";

export type Component = new (
  name: string,
  args: pulumi.Inputs,
  options?: pulumi.ComponentResourceOptions,
) => pulumi.ComponentResource;

const isComponent = (exported: unknown): exported is Component =>
  typeof exported === "function" && exported.prototype instanceof pulumi.ComponentResource;

export const COMPONENTS = Object.values<unknown>(library).filter(isComponent);
