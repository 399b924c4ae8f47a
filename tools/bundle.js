// Bundles each program in services/ into one file, which a component puts in a ConfigMap. It is plain JavaScript
// because it is part of the build.
const { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { buildSync } = require("esbuild");

const SERVICES = ["signer"];

const checkout = join(__dirname, "..");
const outdir = join(checkout, "dist/services");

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
function replace(file, text) {
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  writeFileSync(`${file}.${process.pid}`, text);
  renameSync(`${file}.${process.pid}`, file);
}

mkdirSync(outdir, { recursive: true });
for (const service of SERVICES) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: checkout,
    entryPoints: [`services/${service}/main.ts`],
    bundle: true,
    platform: "node",
    target: "node20",
    // `kubectl apply` copies a ConfigMap into an annotation, which holds only 256 KiB.
    minify: true,
    lineLimit: 200,
    legalComments: "none",
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  replace(join(outdir, `${service}.js`), outputFiles[0].text);
  replace(join(outdir, `${service}.licenses.txt`), licencesOf(metafile));
}
