import type { Field, Position } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";
import { addFile, firstLineOf } from "./host-files";
import { addFlags, addKernelArguments, flagsNamed, itemsOf } from "./node-settings";
import { isWithinLimit } from "./reading-limit";

export function isBottlerocketToml(text: string): boolean {
  return /^\s*(?:\[+\s*"?settings"?[.\]]|settings\.[^=\s]+\s*=)/.test(firstLineOf(text));
}

export function addBottlerocketToml(contents: Contents, field: Field, text: string): void {
  if (!isWithinLimit(contents, field, text.length)) return;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few checks need it.
  const { parse, TomlError } = require("smol-toml") as typeof import("smol-toml");
  let value: unknown;
  try {
    value = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    contents.unreadable.push({ field, reason: `Its line ${error.line} is not valid TOML.` });
  }
  addBottlerocketSettings(contents, field.embed(value, { position: positionIn(text.split("\n"), 0) }).get("settings"));
}

/** The parser gives no positions, so a key's line is the first that names it, from its table's line on. */
function positionIn(lines: readonly string[], index: number): Position {
  const names = (line: string, key: string) => !/^\s*#/.test(line) && line.split("=")[0]?.includes(key);
  return {
    line: index + 1,
    opensTextBlock: false,
    at(key) {
      const found = typeof key === "string" ? lines.findIndex((line, at) => at >= index && names(line, key)) : index;
      return positionIn(lines, Math.max(found, index));
    },
  };
}

const KUBELET_FLAGS = {
  "allowed-unsafe-sysctls": "allowed-unsafe-sysctls",
  "pod-pids-limit": "pod-max-pids",
  "seccomp-default": "seccomp-default",
};

export function addBottlerocketSettings(contents: Contents, settings: Field): void {
  addFlags(contents, "kubelet", flagsNamed(settings.get("kubernetes"), KUBELET_FLAGS));
  for (const pod of settings.get("kubernetes", "static-pods").entries()) {
    if (pod.get("enabled").boolean() === false) continue;
    addFile(contents, "/etc/kubernetes/manifests/pod.yaml", decodeContent(contents, pod.get("manifest"), "base64"));
  }
  for (const key of ["init", "init-parameters", "kernel", "kernel-parameters"]) {
    for (const parameter of settings.get("boot", key).entries()) {
      for (const value of itemsOf(parameter)) addKernelArguments(contents, value, `${parameter.key}=${value.scalar()}`);
    }
  }
}
