// Installs the dependencies when they are missing or differ from the lock file. It runs before any are there, so it
// is plain JavaScript on Node alone.
const { spawnSync } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Why the project needs an install, or undefined if it does not. */
function reasonToInstall(project) {
  // npm writes this last, so an interrupted install has none.
  const receipt = join(project, "node_modules/.package-lock.json");
  if (!existsSync(receipt)) return "they are not installed yet";

  const installed = readJson(receipt).packages;
  for (const [path, { version, optional }] of Object.entries(readJson(join(project, "package-lock.json")).packages)) {
    const found = existsSync(join(project, path)) ? installed[path]?.version : undefined;
    // Optional packages include other platforms' binaries.
    if (path === "" || found === version || (optional && !found)) continue;
    return `${path.replace(/.*node_modules\//, "")} is ${found ?? "missing"}, and the lock file has ${version}`;
  }
  return undefined;
}

function isOlder(version, minimum) {
  return version.localeCompare(minimum, "en", { numeric: true }) < 0;
}

function bootstrap(project) {
  const minimum = readJson(join(project, "package.json")).engines.node.replace(">=", "");
  if (isOlder(process.versions.node, minimum)) {
    return `Node.js ${process.versions.node} is too old. Install ${minimum} or newer (https://nodejs.org/).`;
  }
  const reason = reasonToInstall(project);
  if (!reason) return undefined;

  console.error(`Installing dependencies: ${reason}.`);
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status, error } = spawnSync("npm", ["ci", ...flags], { cwd: project, stdio: "inherit" });
  return status === 0
    ? undefined
    : `\`npm ci\` failed: ${error?.message ?? "see above"}. Mend that and run this again.`;
}

// npm runs scripts in the package's folder.
const failure = bootstrap(process.cwd());
if (failure) {
  console.error(`error: ${failure}`);
  process.exitCode = 1;
}
