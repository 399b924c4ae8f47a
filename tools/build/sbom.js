// Software bills of materials in CycloneDX's JSON. They hold no date or serial number, so each build gives the same bytes.
const { Contrib, Enums, Models, Serialize, Spec } = require("@cyclonedx/cyclonedx-library");
const { PackageURL } = require("packageurl-js");
const parseLicenceExpression = require("spdx-expression-parse");
const { sha256 } = require("../../dist/lib/util/sha256");
const { packages: locked } = require("../../package-lock.json");
const { dependenciesOf, manifestOf } = require("./packages");

const { Builders, Factories, Utils } = Contrib.FromNodePackageJson;
const builder = new Builders.ComponentBuilder(
  new Factories.ExternalReferenceFactory(),
  new Contrib.License.Factories.LicenseFactory(parseLicenceExpression),
);
const serializer = new Serialize.JsonSerializer(new Serialize.JSON.Normalize.Factory(Spec.Spec1dot6));

function packageComponent(folder) {
  const component = builder.makeComponent(manifestOf(folder));
  component.purl = new PackageURL("npm", component.group, component.name, component.version).toString();
  component.bomRef.value = folder || component.name;
  const { version, integrity } = locked[folder] ?? {};
  if (integrity && version === component.version) component.hashes.set(...Utils.parsePackageIntegrity(integrity));
  return component;
}

function bundleComponent({ path, text }) {
  const { version, licenses } = packageComponent("");
  const component = new Models.Component(Enums.ComponentType.Application, path, { bomRef: path, version, licenses });
  component.hashes.set(Enums.HashAlgorithm["SHA-256"], sha256(text));
  return component;
}

/** An SBOM for these packages, and a function that records which of them a component depends on. */
function sbomOf(subject, folders) {
  const components = new Map(folders.map((folder) => [folder, packageComponent(folder)]));
  const link = (component, used) => {
    for (const folder of used) if (components.has(folder)) component.dependencies.add(components.get(folder).bomRef);
  };
  for (const [folder, component] of components) link(component, dependenciesOf(folder));
  const metadata = new Models.Metadata({ component: subject });
  return { link, bom: new Models.Bom({ metadata, components: new Models.ComponentRepository(components.values()) }) };
}

const serialize = (bom) => `${serializer.serialize(bom, { sortLists: true, space: 2 })}\n`;

/** A bundle is its path in the package, its text, and the folders of the packages in it. */
function bundleSbom(bundle) {
  const { bom, link } = sbomOf(bundleComponent(bundle), bundle.packages);
  link(bom.metadata.component, bundle.packages);
  return serialize(bom);
}

/** Lists the bundled packages too. They are in no `dependencies`, so a scan of a user's lock file misses them. */
function packageSbom(installed, bundles) {
  const root = packageComponent("");
  const { bom, link } = sbomOf(root, [...installed, ...bundles.flatMap(({ packages }) => packages)]);
  link(root, dependenciesOf(""));
  for (const bundle of bundles) {
    const component = bundleComponent(bundle);
    link(component, bundle.packages);
    bom.components.add(component);
    root.dependencies.add(component.bomRef);
  }
  return serialize(bom);
}

module.exports = { bundleSbom, packageSbom };
