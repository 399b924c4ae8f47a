// Finds installed packages. A folder is a path from the checkout, such as "node_modules/zod", and "" is Plimsoll.
const { existsSync, readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

const checkout = join(__dirname, "../..");

const manifestOf = (folder) => JSON.parse(readFileSync(join(checkout, folder, "package.json"), "utf8"));

/** The packages that esbuild read for a bundle. */
function packagesIn({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].sort();
}

/** The installed packages that this one names as dependencies or peers, as Node.js would find them from it. */
function dependenciesOf(folder) {
  const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta = {} } = manifestOf(folder);
  const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta[name]?.optional);
  const steps = folder.split(/\/?(?=node_modules\/)/);
  const parents = [...steps.map((_, index) => steps.slice(0, steps.length - index).join("/")), ""];
  return [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers].flatMap(
    (name) =>
      parents
        .map((parent) => `${parent}/node_modules/${name}`.replace(/^\//, ""))
        .find((candidate) => existsSync(join(checkout, candidate))) ?? [],
  );
}

/** All that installing Plimsoll brings, at any depth. */
function runtimePackages() {
  const folders = new Set(dependenciesOf(""));
  for (const folder of folders) for (const dependency of dependenciesOf(folder)) folders.add(dependency);
  return [...folders];
}

/** The packages' licence texts, which must be distributed with a bundle. */
function licencesOf(folders) {
  const notices = folders.map((folder) => {
    const { name, version, license } = manifestOf(folder);
    const file = readdirSync(join(checkout, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? readFileSync(join(checkout, folder, file), "utf8") : license}`;
  });
  return notices.join("\n\n");
}

module.exports = { checkout, dependenciesOf, licencesOf, manifestOf, packagesIn, runtimePackages };
