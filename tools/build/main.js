// Bundles the programs: each service, which a component puts in a ConfigMap, and the command, which would otherwise
// spend most of a small check loading modules. It is plain JavaScript because it is part of the build.
const { execFileSync } = require("node:child_process");
const { chmodSync, existsSync, readFileSync, readdirSync, rmSync } = require("node:fs");
const { join, relative } = require("node:path");
const { build } = require("esbuild");
const { compileBundle } = require("../../dist/lib/util/code-cache");
const { replaceFile } = require("../../dist/lib/util/replace-file");
const { checkout, licencesOf, packagesIn, runtimePackages } = require("./packages");
const { bundleSbom, packageSbom } = require("./sbom");

// `kubectl apply` copies a ConfigMap into an annotation, which holds only 256 KiB.
const SERVICE = { minify: true, lineLimit: 200 };

/** A schema goes in as its source: only from an ES module can esbuild tell which parts of zod to leave out. */
const schemaFromSource = {
  name: "schema-from-source",
  setup({ onLoad }) {
    onLoad({ filter: /schema\.js$/ }, ({ path }) => {
      const source = join(checkout, relative(join(checkout, "dist"), path).replace(/js$/, "ts"));
      return path.startsWith(join(checkout, "dist")) ? { loader: "ts", contents: readFileSync(source) } : undefined;
    });
  },
};

// From the compiler's output. Given the source, esbuild turns each constant into a variable, and a large check takes a
// fifth longer.
const COMMAND = {
  external: ["@kubernetes/client-node", "@pulumi/pulumi/automation", "plimsoll/package.json", "tar", "./parse-worker"],
  plugins: [schemaFromSource],
  // Node.js scans the whole file at each start. Names are kept, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  // Its CommonJS file has its dependencies compiled in, so the SBOM and the licence texts would miss them.
  alias: { "fast-xml-parser": "./node_modules/fast-xml-parser/src/fxp.js" },
};

/** The form that `compileBundle` runs. Such a script has no `import()`. */
const CACHED = {
  banner: { js: "(function (require, exports) {" },
  footer: { js: "})" },
  supported: { "dynamic-import": false },
};

/** By their path in dist/. */
const BUNDLES = {
  "services/signer": { entryPoints: ["services/signer/main.ts"], ...SERVICE },
  "services/gpu-meter": { entryPoints: ["services/gpu-meter/main.ts"], ...SERVICE },
  "services/gateway": { entryPoints: ["services/gateway/main.ts"], ...SERVICE },
  "services/ollama-adapter": { entryPoints: ["services/ollama-adapter/main.ts"], ...SERVICE },
  "services/key-maker": { entryPoints: ["services/key-maker/main.ts"], ...SERVICE },
  "services/qdrant-keeper": { entryPoints: ["services/qdrant-keeper/main.ts"], ...SERVICE },
  "bin/plimsoll": { entryPoints: ["dist/cli/start.js"] },
  "bin/command": { entryPoints: ["dist/cli/main.js"], ...COMMAND, ...CACHED },
  "bin/parse-worker": { entryPoints: ["dist/policy-pack/inputs/files/parse-worker.js"], ...COMMAND },
};

/** A program may be running from dist/ during the build, so a file is replaced whole, and only if it has changed. */
function write(path, text) {
  const file = join(checkout, path);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) replaceFile(file, text);
}

async function bundle([name, options]) {
  const { outputFiles, metafile } = await build({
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
  const built = { path: `dist/${name}.js`, text: outputFiles[0].text, packages: packagesIn(metafile) };
  write(built.path, built.text);
  chmodSync(join(checkout, built.path), 0o755);
  write(`dist/${name}.licenses.txt`, licencesOf(built.packages));
  write(`dist/${name}.cdx.json`, bundleSbom(built));
  return built;
}

// The compiler leaves the output of a deleted file, which would hide a folder that has taken its name.
for (const path of readdirSync(join(checkout, "dist"), { recursive: true })) {
  const [, module] = /^(.*)\.d\.ts$/.exec(path) ?? [];
  if (module === undefined || existsSync(join(checkout, `${module}.ts`))) continue;
  for (const extension of ["js", "d.ts"]) rmSync(join(checkout, "dist", `${module}.${extension}`), { force: true });
}

void Promise.all(Object.entries(BUNDLES).map(bundle)).then((bundles) => {
  write("dist/plimsoll.cdx.json", packageSbom(runtimePackages(), bundles));
  const command = join(checkout, "dist/bin/command.js");
  if (!existsSync(compileBundle(command).cacheFile))
    execFileSync(process.execPath, [join(__dirname, "code-cache.js"), command], {
      env: {},
      stdio: ["ignore", "ignore", "inherit"],
    });
});
