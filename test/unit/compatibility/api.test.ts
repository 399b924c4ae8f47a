import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createProgram } from "../../../cli/program";
import * as plimsoll from "../../../index";
import { checkout } from "../../../tools/checkout";
import { nameIn } from "../../../tools/generate/schema";
import type { Json } from "../components/support/mocks";
import { expectApiUnchanged } from "./recorded-api";

const read = (file: string) => readFileSync(join(checkout, file), "utf8");

test("every export stays, with each constant's value", () => {
  const types = Array.from(read("index.ts").matchAll(/export (type )?\{([^}]*)\}/g)).flatMap(([, allTypes, names]) =>
    names.split(",").flatMap((name) => (allTypes ? /\w+/ : /(?<=type )\w+/).exec(name) ?? []),
  );
  const values = Object.entries<Json>(plimsoll).flatMap(([name, value]) =>
    typeof value === "function"
      ? `class ${name}`
      : Object.entries(value).map(([key, constant]) => `const ${name}.${key} = ${JSON.stringify(constant)}`),
  );
  expectApiUnchanged("exports.txt", [...values, ...types.map((name) => `type ${name}`)]);
});

test("every argument and output stays, with its type, and no more are required", () => {
  const { resources, types } = JSON.parse(read("plugin/schema.json"));
  function spelled({ type, $ref, items, additionalProperties: values, plain }: Json): string {
    const bare = items ? `${spelled(items)}[]` : values ? `Map<${spelled(values)}>` : $ref ? nameIn($ref) : type;
    return plain ? bare : `Input<${bare}>`;
  }
  const fields = (owner: string, properties = {}, required = []) => [
    `${owner} requires ${required.toSorted().join(", ") || "nothing"}`,
    ...Object.entries(properties).map(([key, type]) => `${owner}.${key}: ${spelled(type)}`),
  ];
  expectApiUnchanged("types.txt", [
    ...Object.entries<Json>(resources).flatMap(
      ([token, { inputProperties, requiredInputs, properties = {}, required = [] }]) => [
        ...fields(nameIn(token), inputProperties, requiredInputs),
        ...Object.entries(properties).map(
          ([key, type]) =>
            `${nameIn(token)} gives ${key}${required.includes(key) ? "" : "?"}: ${spelled(type).replaceAll("Input", "Output")}`,
        ),
      ],
    ),
    ...Object.entries<Json>(types).flatMap(([token, type]) =>
      type.enum ? [] : fields(nameIn(token), type.properties, type.required),
    ),
  ]);
});

test("every command, flag and choice stays, and no more are required", () => {
  function linesOf(command: Json, before = ""): string[] {
    const name = `${before}${command.name()}`;
    const required = [
      ...command.registeredArguments.filter((argument) => argument.required).map((argument) => `<${argument.name()}>`),
      ...command.options.filter(({ mandatory }) => mandatory).map(({ long }) => long),
    ];
    const flags = command.options.flatMap(({ long, short, required: takesValue, envVar, argChoices = [] }) => [
      ...[long, short].filter(Boolean).map((flag) => `${flag}${takesValue ? " VALUE" : ""}`),
      ...argChoices.map((choice) => `${long} ${choice}`),
      ...(envVar ? [`${long} $${envVar}`] : []),
    ]);
    return [
      `${name} requires ${required.join(" ") || "nothing"}`,
      ...flags.map((flag) => `${name} ${flag}`),
      ...command.commands.flatMap((subcommand) => linesOf(subcommand, `${name} `)),
    ];
  }
  expectApiUnchanged("commands.txt", linesOf(createProgram()));
});

test("every key of plimsoll.yaml stays", () => {
  const keysOf = ({ properties = {}, items, anyOf = [] }: Json, path: string): string[] => [
    ...Object.entries(properties).flatMap(([key, part]) => [`${path}.${key}`, ...keysOf(part, `${path}.${key}`)]),
    ...(items ? keysOf(items, `${path}[]`) : []),
    ...anyOf.flatMap((part) => keysOf(part, path)),
  ];
  expectApiUnchanged("configuration.txt", keysOf(JSON.parse(read("plimsoll.schema.json")), ""));
});

test("the pack has the package's version", () => {
  expect(JSON.parse(read("policy-pack/package.json")).version).toBe(JSON.parse(read("package.json")).version);
});
