// Bundles the programs: each service, which a component puts in a ConfigMap, and the command, which would otherwise
// spend most of a small check loading modules. It is plain JavaScript because it is part of the build.
const { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { buildSync } = require("esbuild");

const checkout = join(__dirname, "..");

// `kubectl apply` copies a ConfigMap into an annotation, which holds only 256 KiB.
const SERVICE = { minify: true, lineLimit: 200 };
const COMMAND = { external: ["@kubernetes/client-node", "plimsoll/package.json", "./parse-worker"] };

/** By their path in dist/. */
const BUNDLES = {
  "services/signer": { entryPoints: ["services/signer/main.ts"], ...SERVICE },
  "cli/main": { entryPoints: ["cli/main.ts"], ...COMMAND },
  "cli/parse-worker": { entryPoints: ["cli/input/parse-worker.ts"], ...COMMAND },
};

/** The licences of the packages in a bundle, which must travel with it. */
function licencesOf({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((relative) => {
    const folder = join(checkout, relative);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
  });
  return notices.join("\n\n");
}

/** Never leaves half a file for a program that is running beside the build. */
function replace(file, text, mode = 0o644) {
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  writeFileSync(`${file}.${process.pid}`, text, { mode });
  renameSync(`${file}.${process.pid}`, file);
}

for (const [name, options] of Object.entries(BUNDLES)) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: checkout,
    bundle: true,
    platform: "node",
    target: "node20",
    legalComments: "none",
    preserveSymlinks: true,
    metafile: true,
    write: false,
    ...options,
  });
  const path = join(checkout, "dist", name);
  mkdirSync(dirname(path), { recursive: true });
  replace(`${path}.js`, outputFiles[0].text, 0o755);
  replace(`${path}.licenses.txt`, licencesOf(metafile));
}
