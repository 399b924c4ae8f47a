// Files that make Kubernetes objects through a program that Plimsoll does not run.
import { basename } from "node:path";
import { commandLinesOfScript, NAMES_FLAGS } from "../../../lib/kubernetes/command-lines";
import { Field } from "../../../lib/util/field";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import { isRoleDefaults, mentionsKindless } from "../embedded/kindless";

/** A version of a Kubernetes API, or a placeholder for one. Cloud templates have a date in its place. */
const API_VERSION = /\bapiVersion["']?\s*[:=]\s*["']?(?:(?:[\w.-]+\/)?v\d|[{$<])/;
const KIND = /\bkind["']?\s*[:=]\s*["']?[A-Z{$<]/;

/** Whether a text in any language states the type of an object. */
export function mentionsObject(text: string): boolean {
  return API_VERSION.test(text) && KIND.test(text);
}

const matching = (pattern: RegExp) => (text: string) => pattern.test(text);
const objectOr = (pattern: RegExp) => (text: string) => mentionsObject(text) || pattern.test(text);
const listsReleases = (text: string) => /^(?:releases|apps|deployments):/m.test(text) && /^[ \t-]+chart:/m.test(text);
const configuresNodes = (text: string) => mentionsKindless(text) || commandLinesOfScript(Field.root(text)).length > 0;
const makesObjects = (text: string) => mentionsObject(text) || NAMES_FLAGS.test(text) || configuresNodes(text);

/** What a file is, how it is named, and what shows that it makes Kubernetes objects. */
type Language = readonly [description: string, name: RegExp, isKubernetes: (text: string) => boolean];

const LANGUAGES: readonly Language[] = [
  ["a list of Helm releases", /\.gotmpl$/, listsReleases],
  ["a Jinja template", /\.(?:j2|jinja2?)$/, makesObjects],
  ["a template", /\.(?:(?:go)?tmpl|(?:tf)?tpl|template|envsubst|erb|ejs|hbs|mustache|liquid|ftl|in)$/, makesObjects],
  [
    "Jsonnet",
    /\.(?:j|lib)sonnet$/,
    objectOr(/\bimport\s+["'][^"'\n]*(?:\bk8?s?\.libsonnet|ksonnet|kube|k8s|tanka)|\b(?:apps|core|batch)\.v1\./),
  ],
  ["CUE", /\.cue$/, objectOr(/"(?:cue\.dev\/x\/)?k8s\.io\/|"timoni\.sh\/|\bmodule:\s*(?:\{\s*)?url:\s*"oci:/)],
  ["KCL", /\.k$/, objectOr(/^import\s+(?:k8s|konfig)\b/m)],
  [
    "a configuration program",
    /\.(?:pkl|dhall|star|nix|ncl)$/,
    objectOr(/\bpkl-k8s\b|@k8s\/|dhall-kubernetes|\bkubenix\b/),
  ],
  [
    "Terraform",
    /\.(?:tf|tofu)$/,
    matching(
      /^[ \t]*resource\s+"(?:kubernetes_\w+|helm_release|kubectl_manifest|kustomization_resource|flux_bootstrap_git|argocd_application\w*|talos_machine_configuration_apply|rke_cluster|rancher2_cluster(?:_v2)?)"/m,
    ),
  ],
];

const ANSIBLE_MODULE = /^[ \t-]*(?:(?:kubernetes\.core|community\.kubernetes)\.(?:k8s|helm)|community\.okd\.k8s):/m;
/** The short names are common keys elsewhere, so they count only with one of the module's arguments. */
const ANSIBLE_SHORT_NAME = /^[ \t-]+(?:k8s|helm):\n(?:.*\n){0,6}?[ \t]+(?:(?:resource_)?definition|src|chart_ref):/m;

/** These are valid YAML, and have no apiVersion and kind by which to know them. */
const YAML_LANGUAGES: readonly Language[] = [
  ["a Fleet bundle's settings", /^fleet\.ya?ml$/, matching(/^(?:helm|kustomize|targetCustomizations):/m)],
  ["a list of Helm releases", /\.ya?ml$/, listsReleases],
  ["a list of helmfiles", /^helmfile.*\.ya?ml$/, matching(/^(?:helmfiles|releases):/m)],
  [
    "an Ansible task that deploys to a cluster",
    /\.ya?ml$/,
    (text) => ANSIBLE_MODULE.test(text) || ANSIBLE_SHORT_NAME.test(text),
  ],
];

const ANY_LANGUAGE = new RegExp(LANGUAGES.map(([, name]) => name.source).join("|"));
/** Documentation and source code show objects as examples, and other people's libraries deploy nothing themselves. */
const NOT_DEPLOYED = /\.(?:md|rst|adoc|html?|go|py|ts|js)\.\w+$|(?:^|[\\/])(?:vendor|cue\.mod)[\\/]/;

/** Whether a file's name says that it is a template or a program. Its text decides whether it matters. */
export function isTemplateFile(path: string): boolean {
  return ANY_LANGUAGE.test(path) && !NOT_DEPLOYED.test(path);
}

/** The subject for a file that makes Kubernetes objects or configures nodes in another language, if it does. */
export function templateSubjectOf(file: string, text: string): Subject | undefined {
  const name = basename(file);
  const languages = isTemplateFile(file) ? LANGUAGES : YAML_LANGUAGES;
  const [description] = languages.find(([, named, isKubernetes]) => named.test(name) && isKubernetes(text)) ?? [];
  if (description !== undefined) return unrenderedSubject(file, description);
  if (isRoleDefaults(file) || !configuresNodes(text)) return undefined;
  return notInspectedSubject({ kind: "", file }, NODE_SETTINGS);
}

/** As in a playbook, a CloudFormation template or a Compose file. */
const NODE_SETTINGS = {
  reason: "It holds settings of the kubelet or the control plane, in a form that no rule reads.",
  fix: "Check the files or the user data that it results in. Then name the file under `ignore`.",
};

/** ytt keeps its code in comments, so a template is valid YAML that lacks the values which the code supplies. */
export function isYtt(text: string): boolean {
  return (
    text.includes("#@") &&
    /(?:^|[:-])[ \t]*#@(?: (?:load\(|if[ /]|for[ /]|def |data\.|\w+[.(]|")|overlay\/)|: #@ /m.test(text)
  );
}

export function unrenderedSubject(file: string | undefined, description: string, line?: number): Subject {
  const reason = `This is ${description}. Plimsoll cannot render it, so the objects that it makes were not read.`;
  const fix = "Render it and check the result, as in `… | plimsoll check -`. Then name the file under `ignore`.";
  return notInspectedSubject({ kind: "", file }, { reason, fix }, line);
}
