// What the search of a folder does not enter.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { peekText } from "../../../lib/util/yaml/peek-file";

/** The hidden folders of version control, CI services, editors, package managers and caches. */
const TOOLS = new Set(
  `git hg svn jj github gitlab gitea forgejo circleci devcontainer idea vscode history plimsoll pulumi terraform
  terragrunt-cache cache venv pixi conda vagrant tox nox direnv devbox mypy_cache pytest_cache ruff_cache npm yarn pnpm-store
  next nuxt turbo gradle m2 cargo rustup go worktrees`.split(/\s+/),
);

export function isToolsOwn(name: string, folder: string): boolean {
  // Go keeps the source of a module's dependencies there, with their test data.
  if (name === "vendor") return existsSync(join(folder, name, "modules.txt"));
  // A mounted ConfigMap keeps a second copy of its files in folders such as `..data`.
  return name.startsWith(".") ? TOOLS.has(name.slice(1)) || /^\.[.#_]/.test(name) : name === "node_modules";
}

const OF_CHART = /^(?:templates|crds|charts|ci|tests?|(?:Chart|requirements)\.\w+|.*values.*\.(?:ya?ml|json))$/;

/** Whether an entry of a chart's folder is rendered by Helm, read by a template, or holds the chart's values or tests. */
export function belongsToChart(chart: string): (name: string) => boolean {
  let templates: string | undefined;
  return (name) => {
    if (OF_CHART.test(name)) return true;
    if (/\.md$|^\.|^LICENSE$/.test(name)) return false;
    templates ??= templatesThatReadFiles(join(chart, "templates"));
    return templates.includes(`"${name}/`) || templates.includes(`"${name}"`);
  };
}

function templatesThatReadFiles(folder: string): string {
  const names = existsSync(join(folder, "/")) ? readdirSync(folder, { withFileTypes: true }) : [];
  const texts = names.map((entry) =>
    entry.isDirectory() ? templatesThatReadFiles(join(folder, entry.name)) : peekText(join(folder, entry.name)),
  );
  return texts.filter((text) => text.includes(".Files")).join("\n");
}
