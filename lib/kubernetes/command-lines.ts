import { atLine, type Field } from "../util/field";
import { Kind } from "./kinds";
import { isKind, type Manifest } from "./manifest";
import { lineBreakCounter } from "../util/line-counter";
import { Multimap } from "../util/multimap";

export const COMPONENTS = [
  "kube-apiserver",
  "kube-controller-manager",
  "kube-scheduler",
  "kube-proxy",
  "kubelet",
] as const;
export type Component = (typeof COMPONENTS)[number];

export interface Flag {
  /** Without its dashes. */
  readonly name: string;
  /** The flag's field. `value.scalar()` is its value, which is "true" for a flag without one. */
  readonly value: Field;
}

/** Flags given to one component in one place. It may get more elsewhere, so a flag's absence proves nothing. */
export interface CommandLine {
  readonly component: Component;
  readonly flags: readonly Flag[];
  /** Some argument is unknown, and may be any flag. */
  readonly hasUnknown?: boolean;
}

const KUBEADM_SECTIONS = [
  ["apiServer", "kube-apiserver"],
  ["controllerManager", "kube-controller-manager"],
  ["scheduler", "kube-scheduler"],
] as const;

/** The flags that kubeadm's configuration passes on. */
export function commandLinesOfConfiguration(manifest: Manifest): CommandLine[] {
  const { root } = manifest;
  if (isKind(manifest, Kind.ClusterConfiguration)) {
    return KUBEADM_SECTIONS.map(([key, component]) => ({ component, flags: extraArgs(root.get(key, "extraArgs")) }));
  }
  if (isKind(manifest, Kind.InitConfiguration) || isKind(manifest, Kind.JoinConfiguration)) {
    return [{ component: "kubelet", flags: extraArgs(root.get("nodeRegistration", "kubeletExtraArgs")) }];
  }
  return [];
}

/** Reads extraArgs, which is a map up to kubeadm's v1beta3 and a list of names and values from v1beta4. */
function extraArgs(args: Field): Flag[] {
  const fromMap = args.entries().map((value) => ({ name: normalName(String(value.key)), value }));
  const fromList = args.items().flatMap((item) => {
    const name = item.get("name").text();
    return name === undefined ? [] : [{ name: normalName(name), value: item.embed(item.get("value").raw ?? "") }];
  });
  return [...fromMap, ...fromList];
}

const COMPONENT_PATTERN = `(${COMPONENTS.join("|")})`;
const PROGRAM = new RegExp(`(?:^|/)${COMPONENT_PATTERN}$`);
const IMAGE = new RegExp(`/${COMPONENT_PATTERN}(?:-amd64|-arm64)?(?:[:@]|$)`);
const SHELL = /(?:^|\/)(?:ba|da|a)?sh$/;
const LAUNCHER = /(?:^|\/)(?:go-runner|hyperkube)$/;

/** The flags of a container that runs a Kubernetes component, directly or through a shell. */
export function commandLinesOfContainer(container: Field): CommandLine[] {
  const component = componentRunBy(container);
  if (component) {
    const all = wordsOf(container);
    // The words before the component's name are a launcher's, such as go-runner's.
    const words = all.slice(
      container.get("command").raw ? all.findIndex(({ raw }) => matchComponent(PROGRAM, raw)) + 1 : 0,
    );
    return [{ component, flags: flagsOfArguments(words), hasUnknown: words.some((word) => word.isUnknown) }];
  }
  const program = container.get("command", 0).raw;
  if (typeof program !== "string" || !SHELL.test(program)) return [];
  return wordsOf(container).flatMap((word) => (word.isUnknown ? [] : commandLinesOfScript(word)));
}

/**
 * The Kubernetes component that a container runs. It reads raw values, so that an unknown command in an ordinary pod is
 * not reported as undetermined.
 */
export function componentRunBy(container: Field): Component | undefined {
  const command = container.get("command").raw;
  if (!Array.isArray(command)) return matchComponent(IMAGE, container.get("image").raw);
  const words: unknown[] = typeof command[0] === "string" && LAUNCHER.test(command[0]) ? command : command.slice(0, 1);
  return words.map((word) => matchComponent(PROGRAM, word)).find(Boolean);
}

function matchComponent(pattern: RegExp, text: unknown): Component | undefined {
  return typeof text === "string" ? (pattern.exec(text)?.[1] as Component | undefined) : undefined;
}

function wordsOf(container: Field): Field[] {
  const lists = [container.get("command"), container.get("args")];
  return lists.flatMap((list) => (list.isUnknown ? [list] : list.items()));
}

export function flagsOfArguments(words: readonly Field[]): Flag[] {
  return words.flatMap((word, index) => {
    const [, name, inline] = /^--([\w-]+)(?:=(.*))?$/s.exec(word.text() ?? "") ?? [];
    if (name === undefined) return [];
    const next = words[index + 1];
    const separate = next && !(typeof next.raw === "string" && next.raw.startsWith("-")) ? next.raw : "true";
    return [{ name: normalName(name), value: word.embed(inline ?? separate) }];
  });
}

const STATEMENT_START = String.raw`(?:^|[;&|(]|\b(?:exec|sudo|nohup|then|do)\s|\bExecStart=[-@+!]*)[ \t]*`;
const REST_OF_STATEMENT = String.raw`((?:\\\n|[^\n;&|])*)`;
/** A component takes no other arguments, so `kubelet kubeadm` on a continued line is a list of packages. */
const BEFORE_FLAG = String.raw`(?=(?:[ \t]|\\\n)*[-$"'{])`;
const INVOCATION = new RegExp(
  String.raw`${STATEMENT_START}(?:[\w/.$\{}-]*/)?${COMPONENT_PATTERN}[ \t]${BEFORE_FLAG}${REST_OF_STATEMENT}`,
  "gm",
);
const VARIABLE_PREFIXES: Readonly<Record<string, Component>> = {
  KUBELET: "kubelet",
  KUBE_API: "kube-apiserver",
  KUBE_APISERVER: "kube-apiserver",
  KUBE_CONTROLLER_MANAGER: "kube-controller-manager",
  KUBE_SCHEDULER: "kube-scheduler",
  KUBE_PROXY: "kube-proxy",
};
const VARIABLE_NAME = String.raw`\b(${Object.keys(VARIABLE_PREFIXES).join("|")})_\w*(?:ARGS|OPTS|OPTIONS|FLAGS)(?:\+?=| +=[ \t]*)`;
/** The option of EKS's bootstrap scripts for Linux and Windows, and of k0s. */
const KUBELET_OPTION = String.raw`(?:--kubelet-extra-args|-KubeletExtraArgs)(?:=|(?:[ \t]|\\\n)+)`;
const VARIABLE = new RegExp(
  String.raw`(?:${VARIABLE_NAME}|${KUBELET_OPTION})("(?:\\[^]|[^"\\])*"|'[^']*'|\((?:[^()]|\([^()]*\))*\)|${REST_OF_STATEMENT})`,
  "g",
);
const FLAG_IN_TEXT = /(?<![\w-])--([\w-]+)(?:=|[ \t]+(?![-\\]))?\\?["']?([^\s"'\\]*)/g;
/** As in `--kubelet-arg=name=value`, quoted in any way. k3d adds `@` and the nodes that it is for. */
const K3S_OPTION =
  /--(kube[a-z-]+-arg)(?:=|["']?(?:\s|\\\n)+)[\\"']*(?:--)?([a-z](?:[\w-]*\w)?)[+-]?(?:=[\\"']*([^\s"'\\@]*))?/g;
/** A line that only mentions flags: a comment, or a search for them. */
const MENTION = /^\s*(?:#|(?:if\s+!?\s*)?(?:sudo\s+)?grep\b)/;

/** What sed replaces or deletes, which is how a script takes a flag out. */
const SOUGHT_BY_SED = /\bs([/|#@])(?:\\.|(?!\1)[^\\\n])*\1|["']\/(?:\\.|[^/\\\n])*\/d\b/g;

/** Matches a text that names a variable or an option which holds a component's flags, whatever its value. */
export const NAMES_FLAGS = new RegExp(`${VARIABLE_NAME}|${KUBELET_OPTION}|--kube[a-z-]+-arg`);

/** Flags in a shell script, a systemd unit or an environment file. */
export function commandLinesOfScript(script: Field): CommandLine[] {
  const written = script.text() ?? "";
  if (!/kube/i.test(written)) return [];
  const text = written.replace(/\bsed\s(?:\\\n|.)*/g, (command) =>
    command.replace(SOUGHT_BY_SED, (sought) => sought.replaceAll("--", "  ")),
  );
  const lineBreaksBefore = lineBreakCounter(text);
  const mentions = text.split("\n").map((line) => MENTION.test(line));
  const isMention = (offset: number) => mentions[lineBreaksBefore(offset)];
  const flagAt = (offset: number, name = "", value = ""): Flag => {
    const position = atLine(1 + lineBreaksBefore(offset));
    return {
      name: normalName(name),
      value: script.embed({ [`--${name}`]: value || "true" }, { position }).get(`--${name}`),
    };
  };
  const commandLine = (component: Component, match: RegExpExecArray, flagText = ""): CommandLine[] => {
    const start = match.index + match[0].length - flagText.length;
    if (isMention(start)) return [];
    const flags = [...flagText.matchAll(FLAG_IN_TEXT)].map((flag) => flagAt(start + flag.index, flag[1], flag[2]));
    return flags.length > 0 ? [{ component, flags }] : [];
  };
  const throughK3s = new Multimap<Flag>();
  for (const { 0: whole, 1: option = "", 2: name, 3: value, index } of text.matchAll(K3S_OPTION)) {
    const component = componentOfK3sOption(option);
    if (component && !isMention(index)) throughK3s.add(component, flagAt(index + whole.length, name, value));
  }
  return [
    ...[...throughK3s.entries()].map(([component, flags]) => ({ component: component as Component, flags })),
    ...[...text.matchAll(INVOCATION)].flatMap((match) => commandLine(match[1] as Component, match, match[2])),
    ...[...text.matchAll(VARIABLE)].flatMap((match) =>
      commandLine(VARIABLE_PREFIXES[match[1] ?? ""] ?? "kubelet", match, match[2]),
    ),
  ];
}

/** The component to which an option of k3s or RKE2, such as `kubelet-arg`, passes a flag. */
export function componentOfK3sOption(option: string): Component | undefined {
  if (option === "kube-controller-arg") return "kube-controller-manager";
  return COMPONENTS.find((component) => option === `${component}-arg`);
}

/** The components accept underscores in place of dashes. */
export function normalName(name: string): string {
  return name.replace(/^-+/, "").replaceAll("_", "-");
}

/** The spellings that Go takes for a boolean flag. */
export const TRUE_VALUE = /^(?:1|t|true)$/i;
export const FALSE_VALUE = /^(?:0|f|false)$/i;
