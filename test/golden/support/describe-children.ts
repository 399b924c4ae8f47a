import { gunzipSync } from "node:zlib";
import * as pulumi from "@pulumi/pulumi";
import { dump } from "js-yaml";
import * as plimsoll from "../../../index";
import { deploy, valueOf, type Json } from "../../unit/components/support/mocks";
import { filesIn } from "../../unit/components/support/payloads";
import { scripts, serviceBundles } from "./shipped-files";

export const OPTIONS = [
  "protect",
  "retainOnDelete",
  "deleteBeforeReplace",
  "ignoreChanges",
  "replaceOnChanges",
  "customTimeouts",
  "additionalSecretOutputs",
  "import",
];

const placeholders = new Map([...scripts, ...serviceBundles].map(({ path, text }) => [text, `<${path}>`]));

/** A component's outputs and all its descendants, as YAML documents. */
export async function describeChildren(component: string, args: Json): Promise<string> {
  return (await childrenOf(component, args)).map((document) => dump(document, { lineWidth: -1 })).join("---\n");
}

async function childrenOf(component: string, args: Json): Promise<Json[]> {
  const declared = [];
  const transformations = [(resource) => void declared.push(resource)];
  const run = await deploy(() => new plimsoll[component]("it", args, { transformations }));
  const labelOf = (resource) => {
    const { type, name } = declared.find((each) => each.resource === resource);
    return `${type} ${name}`;
  };
  const dependenciesOf = async ({ dependsOn = [] }) =>
    [await valueOf(pulumi.output(dependsOn))].flat().map(labelOf).sort();

  const outputs = {};
  for (const [name, value] of Object.entries(run.result)) {
    if (name.startsWith("__") || name === "urn") continue;
    const output = pulumi.output(value);
    const resolved = pulumi.Resource.isInstance(value) ? labelOf(value) : unzipped(name, await valueOf(output));
    outputs[name] = (await pulumi.isSecret(output)) ? { $secret: resolved } : resolved;
  }

  const described = declared.slice(1).map(async ({ resource, type, name, opts }) => {
    const { inputs } = run.registered.find((each) => each.type === type && each.name === name);
    const isCustom = pulumi.CustomResource.isInstance(resource);
    return {
      resource: labelOf(resource),
      parent: labelOf(opts.parent),
      ...Object.fromEntries(OPTIONS.map((option) => [option, opts[option]])),
      deletedWith: opts.deletedWith && labelOf(opts.deletedWith),
      after: isCustom ? [...new Set(run.directlyBefore(type, name))].sort() : await dependenciesOf(opts),
      // A component's inputs are its arguments, whose whole effect is in its own children.
      inputs: isCustom ? (type.startsWith("command:") ? unpacked(inputs) : inputs) : undefined,
    };
  });
  const children = (await Promise.all(described)).sort((a, b) => (a.resource < b.resource ? -1 : 1));
  const shortened = (_, value) => (typeof value === "string" ? withoutScripts(value) : value);
  return JSON.parse(JSON.stringify([{ outputs }, ...children], shortened));
}

/** A command's standard input as the scripts and values that the host receives. */
export function unpacked({ stdin, ...inputs }: Json) {
  if (stdin === undefined) return inputs;
  const files = Object.entries(filesIn(stdin));
  const under = (folder) =>
    files.flatMap(([path, text]) => (path.startsWith(folder) ? [[path.slice(folder.length), text]] : []));
  return {
    ...inputs,
    stdin: {
      secret: stdin.$secret !== undefined,
      scripts: under("scripts/")
        .map(([path]) => path)
        .join(" "),
      values: Object.fromEntries(under("values/")),
    },
  };
}

/** Compressed bytes differ from one release of zlib to the next. */
function unzipped(output: string, value: Json): Json {
  return output.endsWith("GzipBase64") ? { gzipOf: gunzipSync(Buffer.from(value, "base64")).toString() } : value;
}

/** scripts.txt holds the scripts, so here a name stands for each, also inside a machine's user data. */
export function withoutScripts(text: string): string {
  return placeholders.get(text) ?? text.replace(/^( *)(scripts\/\S+) .*\\n.*$/gm, "$1<$2>");
}
