import { readFileSync } from "node:fs";
import type * as pulumi from "@pulumi/pulumi";
import { packageFile } from "../lib/util/package-file";
import { COMPONENTS } from "./components";

interface Schema {
  readonly version: string;
  readonly resources: Partial<Record<string, { readonly properties?: object }>>;
}

/** Makes the components for a program in another language, as the committed schema describes them. */
export function provider(): pulumi.provider.Provider {
  const schema = readFileSync(packageFile("plugin/schema.json"), "utf8");
  const { version, resources } = JSON.parse(schema) as Schema;
  return {
    version,
    schema,
    construct(name, type, inputs, options) {
      // YAML programs may leave the module out.
      const token = type.replace("::", ":index:");
      const Component = COMPONENTS.find((one) => token === `plimsoll:index:${one.name}`);
      if (!Component)
        throw new Error(`Plimsoll ${version} has no component ${type}. Run \`pulumi package add\` to renew the SDK.`);

      const component = new Component(name, inputs, options);
      const outputs = Object.keys(resources[token]?.properties ?? {});
      const state = Object.fromEntries(Object.entries(component).filter(([key]) => outputs.includes(key)));
      return Promise.resolve({ urn: component.urn, state });
    },
  };
}
