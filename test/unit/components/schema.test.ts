import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import * as plimsoll from "../../../index";
import { checkout } from "../../../tools/checkout";
import { examples } from "./support/all-examples";
import { codesOf, deploy, unknown, UNKNOWN, type Json } from "./support/mocks";

const schema: Json = JSON.parse(readFileSync(join(checkout, "plugin/schema.json"), "utf8"));

const token = (name: string) => `plimsoll:index:${name}`;
const listed = (owner: string, properties = {}) =>
  Object.entries<Json>(properties).map(([key, type]) => ({ name: `${owner}.${key}`, key, type }));
const allArguments = () => reachedFrom("inputProperties");
const allOutputs = () => reachedFrom("properties");

/** The components' inputs or outputs, and the fields of every type that those lead to. */
function reachedFrom(side: string) {
  const found = Object.entries<Json>(schema.resources).flatMap(([owner, resource]) => listed(owner, resource[side]));
  const seen = new Set<string>();
  for (const { type } of found) {
    const [, owner] = /"#\/types\/([^"]+)"/.exec(JSON.stringify(type)) ?? [];
    if (!seen.has(owner)) found.push(...listed(owner, schema.types[owner]?.properties));
    seen.add(owner);
  }
  return found;
}

/** Rebuilds an example with each `Input` leaf replaced, going by what the schema says is one. */
function mapInputs(
  component: string,
  args: Json,
  replace: (leaf: Json, key: string) => Json,
  { used = new Set<string>(), wholeCollections = false } = {},
) {
  const mapValues = (map: Json, each: (value: Json, key: string) => Json) =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [key, each(value, key)]));
  const object = (owner: string, properties: Json, value: Json) =>
    mapValues(value, (child, key) => (used.add(`${owner}.${key}`), visit(properties[key], child, key)));
  function visit(type: Json, value: Json, key: string): Json {
    const owner = type.$ref?.replace("#/types/", "");
    if (schema.types[owner]?.properties) return object(owner, schema.types[owner].properties, value);
    if (wholeCollections && !type.plain) return replace(value, key);
    if (type.items) return value.map((item: Json) => visit(type.items, item, key));
    if (type.additionalProperties) return mapValues(value, (child) => visit(type.additionalProperties, child, key));
    return type.plain ? value : replace(value, key);
  }
  return object(token(component), schema.resources[token(component)].inputProperties, args);
}

describe("the schema for other languages", () => {
  test("has every component", () => {
    expect(Object.keys(schema.resources).sort()).toEqual(
      [
        ...["AgentRuntime", "ControlPlaneBaseline", "GpuClass", "GpuFence", "GpuMeter", "GpuQuarantine", "GpuQuota"],
        ...["HardenedWorkload", "InferenceGateway", "NftablesKubeProxy", "NodePool", "Observability", "OllamaServer"],
        ...[
          "PodGang",
          "PrivateAiStack",
          "QdrantCluster",
          "RegulatedNamespace",
          "StorageMigration",
          "TrustDomain",
          "VllmServer",
        ],
      ].map(token),
    );
  });

  test("has no Any but one output of a component, for its main child", () => {
    const isAny = ({ type }: Json) => JSON.stringify(type).includes("#/Any");
    expect(allArguments().filter(isAny)).toEqual([]);
    const owners = allOutputs()
      .filter(isAny)
      .map(({ name }) => name.split(".")[0]);
    expect(owners).toEqual(Object.keys(schema.resources).filter((component) => owners.includes(component)));
  });

  test("describes every component, argument and output", () => {
    const resources = Object.entries<Json>(schema.resources).map(([name, type]) => ({ name, type }));
    const undescribed = [...resources, ...allArguments(), ...allOutputs()].filter(
      ({ type }) => !type.description || type.description.includes("[object Object]"),
    );
    expect(undescribed.map(({ name }) => name)).toEqual([]);
  });

  test("keeps every member of every enum", () => {
    const enums = Object.entries<Json>(schema.types).filter(([, type]) => type.enum);
    expect(enums.length).toBeGreaterThan(0);
    for (const [name, type] of enums) {
      const declared = Object.values((plimsoll as Json)[name.split(":")[2]]);
      expect(type.enum.map(({ value }: Json) => value).sort()).toEqual(declared.sort());
    }
  });

  test("has no argument that the examples leave out", () => {
    const used = new Set<string>();
    for (const [component, args] of examples) mapInputs(component, args, (leaf) => leaf, { used });
    expect(
      allArguments()
        .map(({ name }) => name)
        .filter((name) => !used.has(name)),
    ).toEqual([]);
  });
});

const TAKE_NO_SECRET = ["env", "command", "args", "extraArgs", "files"];

describe.each(examples)("every Input of %s (example %#)", (component, args) => {
  async function childrenWith(replace: (leaf: Json, key: string) => Json, options: Json = {}) {
    const run = await deploy(
      () => new (plimsoll as Json)[component]("it", mapInputs(component, args, replace, options)),
      options,
    );
    return Object.fromEntries(run.children.map((child) => [child, run.inputsOf(child)]));
  }
  let literal: Json;
  beforeAll(async () => (literal = await childrenWith((leaf) => leaf)));
  const revealed = (value: Json) => JSON.parse(JSON.stringify(value), (_, item) => item?.$secret ?? item);

  test.each([
    ["an Output", (leaf: Json) => pulumi.output(leaf)],
    ["a Promise", (leaf: Json) => Promise.resolve(leaf)],
  ])("gives the same objects as %s and as a literal", async (_, wrap) => {
    expect(await childrenWith(wrap)).toEqual(literal);
  });

  test("gives the same objects when each map or list that may be an Output is one as a whole", async () => {
    expect(await childrenWith(pulumi.output, { wholeCollections: true })).toEqual(literal);
    const unknowns = await childrenWith(unknown, { wholeCollections: true, preview: true });
    expect(Object.keys(unknowns)).toEqual(Object.keys(literal));
  });

  test("gives the same objects as a secret, and keeps them secret", async () => {
    const whereAllowed = (wrap: Json) => (leaf: Json, key: string) =>
      TAKE_NO_SECRET.includes(key) ? leaf : wrap(leaf);
    const children = await childrenWith(whereAllowed(pulumi.secret));
    expect(revealed(children)).toEqual(revealed(literal));
    const fieldsWith = (mark: string, objects: Json) =>
      Object.entries<Json>(objects).flatMap(([child, inputs]) =>
        Object.keys(inputs).flatMap((key) => (JSON.stringify(inputs[key]).includes(mark) ? `${child} ${key}` : [])),
      );
    const derived = fieldsWith(UNKNOWN, await childrenWith(whereAllowed(unknown), { preview: true }));
    expect(derived).not.toEqual([]);
    expect(fieldsWith("$secret", children)).toEqual(expect.arrayContaining(derived));
  });

  test("may be unknown at preview, and every child still appears", async () => {
    const children = await childrenWith(unknown, { preview: true });
    expect(Object.keys(children)).toEqual(Object.keys(literal));
    expect(JSON.stringify(children)).not.toContain("every-argument");
  });

  test("is checked", () => {
    let leaves = 0;
    const wrong = mapInputs(component, args, () => (leaves++, ["a list"]));
    expect(codesOf(() => new (plimsoll as Json)[component]("it", wrong))).toHaveLength(leaves);
  });
});
