import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Spec, Validation } from "@cyclonedx/cyclonedx-library";
import { sha256 } from "../../../lib/util/sha256";
import { checkout } from "../../../tools/checkout";
import { mustRun } from "../../../tools/run";

const read = (path: string) => readFileSync(join(checkout, path), "utf8");
const purlsIn = ({ components = [] }) => components.flatMap(({ purl }) => purl ?? []).sort();

const services = readdirSync(join(checkout, "services")).filter((folder) => folder !== "shared");
const bundles = [
  ...services.map((name) => `dist/services/${name}`),
  ...["plimsoll", "command", "parse-worker"].map((name) => `dist/bin/${name}`),
];
const packageBill = () => JSON.parse(read("dist/plimsoll.cdx.json"));

test.each([...bundles, "dist/plimsoll"])("the bill of %s is valid, and refers only to what it lists", async (path) => {
  const text = read(`${path}.cdx.json`);
  expect(await new Validation.JsonStrictValidator(Spec.Version.v1dot6).validate(text)).toBeNull();

  const { metadata, components = [], dependencies } = JSON.parse(text);
  const listed = [metadata.component, ...components].map((component) => component["bom-ref"]);
  expect(listed).toEqual(expect.arrayContaining(dependencies.flatMap(({ dependsOn = [] }) => dependsOn)));
  expect(components.filter(({ version, hashes }) => !version || !hashes?.length)).toEqual([]);
});

test.each(bundles)("the bill of %s has the bundle's digest, and the package's bill has all that it lists", (path) => {
  const bill = JSON.parse(read(`${path}.cdx.json`));
  expect(bill.metadata.component.hashes).toEqual([{ alg: "SHA-256", content: sha256(read(`${path}.js`)) }]);
  expect(packageBill().components).toEqual(expect.arrayContaining([bill.metadata.component]));
  expect(purlsIn(packageBill())).toEqual(expect.arrayContaining(purlsIn(bill)));
});

test("the command's bill lists each package whose files are named in its bundle", () => {
  const named = read("dist/bin/command.js")
    .replaceAll("\\\n", "")
    .matchAll(/"node_modules\/((?:@[^/]+\/)?[^/]+)\/[^"]+"\(/g);
  const { components } = JSON.parse(read("dist/bin/command.cdx.json"));
  const bundled = [...new Set(Array.from(named, ([, name]) => name))];
  expect(bundled).toEqual(expect.arrayContaining(["commander", "fast-xml-parser"]));
  expect(components.map(({ group, name }) => (group ? `${group}/${name}` : name))).toEqual(
    expect.arrayContaining(bundled),
  );
});

// A package may have its dependencies compiled in. The files that are bundled from these two do not use these.
const UNUSED = { "js-yaml": ["argparse"], "async-mutex": ["tslib"] };

test.each(bundles)("the bill of %s lists the dependencies of each package that it lists", (path) => {
  const { components = [] } = JSON.parse(read(`${path}.cdx.json`));
  const manifests = components.map((component) => JSON.parse(read(`${component["bom-ref"]}/package.json`)));
  const needed = manifests.flatMap(({ name, dependencies = {} }) =>
    Object.keys(dependencies).filter((dependency) => !UNUSED[name]?.includes(dependency)),
  );
  expect(manifests.map(({ name }) => name)).toEqual(expect.arrayContaining(needed));
});

test("the command's bill lists only what its code imports, and what those packages depend on", () => {
  const code = ["cli", "operations", "policy-pack", "lib"].flatMap((folder) =>
    readdirSync(join(checkout, folder), { recursive: true })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => read(join(folder, file))),
  );
  const imported = Array.from(
    code.join("").matchAll(/(?:from |import\()"((?:@[^/"]+\/)?[^./"][^/"]*)/g),
    ([, name]) => name,
  );
  const { components } = JSON.parse(read("dist/bin/command.cdx.json"));
  const manifests = components.map((component) => JSON.parse(read(`${component["bom-ref"]}/package.json`)));
  const used = [...imported, ...manifests.flatMap(({ dependencies = {} }) => Object.keys(dependencies))];
  expect(manifests.map(({ name }) => name).filter((name) => !used.includes(name))).toEqual([]);
});

test("the package's bill has every package that npm lists for a production install", async () => {
  const flags = ["--sbom-format=cyclonedx", "--omit=dev", "--omit=optional", "--package-lock-only"];
  const byNpm = purlsIn(JSON.parse(await mustRun("npm", ["sbom", ...flags], { cwd: checkout })));
  expect(byNpm.length).toBeGreaterThan(10);
  const ours = new Set(purlsIn(packageBill()));
  expect(byNpm.filter((purl) => !ours.has(purl))).toEqual([]);
});
