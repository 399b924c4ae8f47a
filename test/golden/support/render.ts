import * as pulumi from "@pulumi/pulumi";
import * as plimsoll from "../../../index";
import { deploy, type Json } from "../../unit/components/support/mocks";
import { OPTIONS, unpacked, withoutScripts } from "./describe-children";

/**
 * The inputs and options of a component's custom resources, by kind and name. It is several times as fast as
 * `describeChildren`, because little more than metadata goes through Pulumi's serialization.
 */
export async function render(component: string, args: Json, config = {}): Promise<Record<string, Json>> {
  const declared = [];
  function intercept({ type, name, props, opts }: pulumi.ResourceTransformationArgs) {
    if (type.startsWith("plimsoll:")) return { props: {}, opts };
    const options = Object.fromEntries(OPTIONS.map((option) => [option, opts[option]]));
    declared.push([`${type.split(":")[2]} ${name}`, { ...props, ...options }]);
    // Each key becomes an output of the resource.
    const keys = Object.fromEntries(Object.keys(props).map((key) => [key, undefined]));
    return { props: type.startsWith("kubernetes:") ? { ...keys, metadata: props.metadata } : props, opts };
  }
  await deploy(() => new plimsoll[component]("it", args, { transformations: [intercept] }), { config });

  const children = await resolved(Object.fromEntries(declared));
  return Object.fromEntries(Object.entries(children).map(([label, inputs]) => [label, unpacked(inputs)]));
}

async function resolved(value: Json): Promise<Json> {
  if (typeof value === "string") return value.includes("\nscripts/") ? value : withoutScripts(value);
  if (typeof value !== "object" || value === null) return value;
  if (pulumi.Output.isInstance(value)) return resolved(await (value as Json).promise());
  if (typeof value.then === "function") return resolved(await value);
  const copy = Array.isArray(value) ? [] : {};
  for (const key of Object.keys(value)) if (value[key] !== undefined) copy[key] = await resolved(value[key]);
  return copy;
}
