import * as pulumi from "@pulumi/pulumi";
import * as plimsoll from "../../../index";
import type { Json } from "../../unit/components/support/mocks";

class Parsed extends Error {
  constructor(readonly props: Json) {
    super();
  }
}

const remembered = new Map<string, Json>();

/** The arguments as the component has them once it has checked them, or undefined if it refuses them. It makes nothing. */
export function parsedArguments(component: string, args: Json): Json {
  const key = JSON.stringify([component, args, pulumi.runtime.allConfig()]);
  if (!remembered.has(key)) remembered.set(key, parse(component, args));
  return remembered.get(key);
}

function parse(component: string, args: Json): Json {
  const stop = ({ props }: pulumi.ResourceTransformationArgs) => {
    throw new Parsed(props);
  };
  try {
    new plimsoll[component]("it", args, { transformations: [stop] });
  } catch (error) {
    if (error instanceof Parsed) return JSON.parse(JSON.stringify(error.props, withoutOutputs));
    if (error instanceof plimsoll.ArgumentError) return undefined;
    throw error;
  }
  throw new Error(`${component} did not pass its options to super.`);
}

function withoutOutputs(this: Json, key: string, value: Json): Json {
  return pulumi.Output.isInstance(this[key]) ? "an Output" : value;
}
