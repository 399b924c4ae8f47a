import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { explainHelmError } from "../helm/errors";
import {
  causeOf,
  DOWNLOAD_CAUSES,
  PROGRAM_CAUSES,
  YAML_CAUSES,
  yamlErrorLineIn,
  type Cause,
  type Causes,
  type RenderError,
} from "../renderer-errors";
import { kustomizationFileIn } from "./kustomization-file";

const needs = (setting: string, cause: string, purpose: string): Cause => ({
  cause,
  fix: `Set \`${setting}: true\` in plimsoll.yaml to ${purpose}.`,
  setting,
  needs: [{ setting }],
});

export const NEEDS_HELM = needs("kustomize.enableHelm", "it has `helmCharts`", "render them");
export const NEEDS_REMOTE = needs("kustomize.remoteBases", "it names a remote base or file", "download it");
export const NEEDS_OTHER_FILES = needs(
  "kustomize.filesOutsideRoot",
  "a file is outside the folder of its kustomization",
  "build it as Flux does, with LoadRestrictionsNone",
);

export const RUNS_PLUGIN: Cause = {
  cause: "it uses a plugin, and Plimsoll runs no program from a repository",
  fix: "Pipe in what `kustomize build --enable-alpha-plugins` prints.",
};
export const PATCHES_PLUGINS: Cause = {
  cause: "it changes the configuration of plugins, so the files and charts that those read are not known",
  fix: "Pipe in what `kustomize build` prints.",
};

/** kustomize is not left to find this out, since it might make more of the file than Plimsoll could. */
export function unreadableKustomization(folder: string): RenderError {
  const file = kustomizationFileIn(folder);
  if (file === undefined) return { cause: "a folder that it includes has no kustomization.yaml", file: folder };
  return { cause: yamlErrorLineIn(file) === undefined ? "a kustomization is empty" : "the YAML is not valid", file };
}

const NO_SUCH_FILE = "there is no such file";

const KUSTOMIZE_CAUSES: Causes = [
  [/cycle detected/, "kustomizations include each other in a cycle, or one includes a folder above itself"],
  [/unable to load builtin|builtin \w+ is unknown/, "it names a built-in plugin that kustomize does not have"],
  [/unable to find one of 'kustomization/, "a folder that it includes has no kustomization.yaml"],
  [/Found multiple kustomization files/, "a folder has several kustomization files"],
  [/expected kind != .{0,2}Component/, "a Component is listed under `resources`", "Move it to `components`."],
  [/expected kind .{0,2}Component/, "a folder under `components` is not a Component", "Move it to `resources`."],
  [/kind should be Kustomization|apiVersion for \w+ should be/, "a kustomization has the wrong kind or apiVersion"],
  [/cannot be absolute/, "it names a folder by an absolute path"],
  [/already registered id|ID conflict/, "an object is included twice"],
  [/missing (?:metadata\.name|kind|Resource metadata)/, "an object has no kind or no name"],
  [/invalid literal source/, "a generator's literal is not of the form key=value"],
  [/illegally repeats the key|is not a valid key name/, "a generator has a key twice, or one that is not valid"],
  [/cannot merge or replace/, "a generator merges into an object that does not exist"],
  [/behavior must be merge or replace/, "a generator makes an object that exists", "Give it a `behavior`."],
  [
    /no matches for (?:Id|Original)|failed to find unique target|no resource matches strategic merge patch/,
    "a patch matches no object, or several",
  ],
  [
    /unable to parse SM or JSON patch|must specify (?:a target|one of patch)|patch and path can't|Multiple Strategic-Merge|empty file path and empty patch/,
    "a patch is not valid",
  ],
  [
    /operation does not apply|[Uu]nable to (?:remove nonexistent key|access invalid index)|doc is missing|missing value/,
    "a patch names a field that its object lacks",
  ],
  [/testing value .* failed/, "a patch's `test` operation failed"],
  [/nothing selected by|multiple matches for selector/, "a replacement's source matches no object, or several"],
  [
    /fieldPath .* is missing|unable to find (?:or create )?field|replacements must specify/,
    "a replacement names a field that is missing",
  ],
  [/does not match a config with the following GVK/, "an entry of `replicas` matches no workload"],
  [
    /cannot be mapped to a field|field specified in var|var '.*' already encountered/,
    "an entry of `vars` matches no field, or is given twice",
  ],
  [/found multiple possible referrals/, "a reference by name matches several objects"],
  [
    /path config error|considering field|conflicting fieldspecs/,
    "a field that kustomize must change has the wrong type, or is configured twice",
  ],
  [
    /could not parse values|could not merge values/,
    "a chart's values are empty or are not a map, which `valuesInline` cannot be merged into",
  ],
  [/unknown field/, "a kustomization has an unknown field"],
  [/kustomization\.yaml is empty/, "a kustomization is empty"],
  [/^panic: /m, "kustomize crashed, as it does on some patches that hold several documents"],
  ...YAML_CAUSES,
  [/no 'git' program on path/, "a remote base takes Git, which is not on PATH"],
  [/status code 404/, "a remote file was not found"],
  [/hit \S+ timeout/, "a repository did not answer in time"],
  ...DOWNLOAD_CAUSES,
  [/no such file or directory/, NO_SUCH_FILE],
  [/must resolve to a file|is a directory/, "a folder is named where a file should be"],
  ...PROGRAM_CAUSES,
];

function causeIn(stderr: string): Cause {
  if (stderr.includes("must specify --enable-helm")) return NEEDS_HELM;
  if (stderr.includes("security; file")) return NEEDS_OTHER_FILES;
  if (/external plugins disabled|unable to (?:find plugin root|load external plugin)/.test(stderr)) return RUNS_PLUGIN;
  if (/proxyconnect.*99999|transport '\w+' not allowed/.test(stderr)) return NEEDS_REMOTE;
  if (/"helm": executable file not found/.test(stderr))
    return { cause: "its `helmCharts` take Helm, which is not on PATH", fix: "Install it." };
  if (/unknown shorthand flag: 'c'|requires helm V3 but/.test(stderr))
    return { cause: "this kustomize is too old for this Helm", fix: "Use kustomize 5.8.1 or later." };
  if (!stderr.includes("unable to run: 'helm ")) return causeOf(stderr, KUSTOMIZE_CAUSES);
  const { cause, fix, file } = explainHelmError(/^[Ee]rror: [^]*?(Error: [^]*)/m.exec(stderr)?.[1] ?? "");
  return { cause: `Helm failed${file === undefined ? "" : ` in ${file}`}, because ${cause}`, fix };
}

/** `folder` is absolute, and so is `file`. */
export function explainKustomizeError(stderr: string, folder: string): RenderError {
  const known = causeIn(stderr);
  const last = (pattern: RegExp) => [...stderr.matchAll(pattern)].at(-1)?.[1];
  const base = last(/(?:recursed accumulation of|couldn't make target for) path '([^']+)'/g) ?? folder;
  const entry = last(/(?:accumulating|merging) resources from '([^']+)'/g);
  const existing = [entry === undefined ? undefined : resolve(base, entry), base].find(
    (path) => path !== undefined && path !== folder && existsSync(path),
  );
  // An address may hold a token, so the name of a missing file is shown only if it is a plain path.
  const missing = known.cause === NO_SUCH_FILE ? last(/(?:lstat|open) ([^:@?=\n]+): no such file/g) : undefined;
  const isPlain = entry === undefined || !/[:@?=]/.test(entry);
  return { ...known, file: (isPlain ? missing : undefined) ?? existing };
}
