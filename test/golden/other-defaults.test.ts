// The defaults that are no component's argument. Pod hardening and host settings are in the files of children.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { dump, load } from "js-yaml";
import { createProgram } from "../../cli/program";
import { openProject } from "../../policy-pack/config/project";
import { checkout } from "../../tools/checkout";
import { folderWith } from "../unit/support/folder";
import { expectGolden, lines } from "./support/golden-file";
import { constantsIn } from "./support/source-constants";

const read = (file) => readFileSync(join(checkout, file), "utf8");

test("flags.txt has the default of each flag and argument of the command", () => {
  const linesOf = (command, before = "") => {
    const name = `${before}${command.name()}`;
    const own = [...command.registeredArguments, ...command.options].map((flag) => {
      const isRequired = flag.long ? flag.mandatory : flag.required;
      const value = isRequired ? "is required" : `= ${JSON.stringify(flag.defaultValue) ?? "not set"}`;
      // Some defaults are worked out when the command runs, and only the help states them.
      const stated = /\bdefaults?\b[^)]*/i.exec(flag.description)?.[0];
      return `${name} ${flag.long ?? `<${flag.name()}>`} ${value}${stated ? `  # ${stated}` : ""}`;
    });
    return [...own.sort(), ...command.commands.flatMap((subcommand) => linesOf(subcommand, `${name} `))];
  };
  expectGolden("flags.txt", lines(linesOf(createProgram())));
});

test("settings.yaml has what applies where plimsoll.yaml and a pipeline say nothing", () => {
  const settingsWith = (files) => {
    const folder = folderWith(files);
    const { settings, target, staticPods, ignore, baselineFile } = openProject(folder);
    const given = { ...settings, folder: undefined, today: undefined, staticPods, ignore };
    return JSON.parse(
      JSON.stringify({ ...given, targetOfThePack: target ?? null, baseline: relative(folder, baselineFile) }),
    );
  };
  const signature = "images: { signatures: [{ images: [registry.example.com], key: 'awskms:///key' }] }";
  const defaultsOf = (inputs) =>
    Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default ?? null]));

  expect(settingsWith({ "plimsoll.yaml": "{}" })).toEqual(settingsWith({}));
  expectGolden(
    "settings.yaml",
    dump({
      "plimsoll.yaml": settingsWith({}),
      "plimsoll.yaml, images.signatures": settingsWith({ "plimsoll.yaml": signature }).images.signatures,
      "action.yml": defaultsOf(load(read("action.yml")).inputs),
      "templates/gitlab-ci.yml": load(read("templates/gitlab-ci.yml")).plimsoll,
    }),
  );
});

// A service's limits, a timeout or a file's mode cannot all be reached from outside in a unit test, so they are read.
test.each(["cli", "components", "lib", "operations", "policy-pack", "services", "stacks/nvidia-driver"])(
  "constants/ has the values that %s fixes",
  (folder) => {
    const files = readdirSync(join(checkout, folder), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts") && !/node_modules|\.generated\./.test(path))
      .sort();
    const sections = files.flatMap((path) => {
      const constants = constantsIn(read(join(folder, path)));
      return constants.length > 0 ? [path, ...constants.map((line) => `    ${line}`)] : [];
    });
    expectGolden(`constants/${basename(folder)}.txt`, lines(sections));
  },
);
