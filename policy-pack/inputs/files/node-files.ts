// Files that configure a host and hold no Kubernetes object: scripts, systemd units, environment files and user data.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { atLine, Field, textOf } from "../../../lib/util/field";
import { Contents } from "../../engine/contents";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import { addEmbedded, setWrittenObjectsApart } from "../embedded";
import { addIniInventory, INVENTORY_NAME, isIniInventory } from "../embedded/ansible-ini";
import { isBottlerocketToml } from "../embedded/bottlerocket";
import { addUserData } from "../embedded/cloud-init";
import { firstLineOf, looksLikeYaml } from "../embedded/host-files";
import { isInVariablesFolder, Kindless } from "../embedded/kindless";
import { concernsKubernetes } from "../embedded/relevance";
import { isInUnrelatedRole } from "./ansible-roles";

const YAML_NAME = /\.(?:ya?ml|json)$/i;
const SCRIPT_NAME =
  /\.(?:(?:ba)?sh|env|service|toml)$|(?:^|[\\/])(?:kubelet|grub|[^\\/]*kubeadm\.conf|kube-(?:apiserver|controller-manager|scheduler|proxy)\.conf|[^\\/]*\.service\.d[\\/][^\\/]+\.conf|grub\.d[\\/][^\\/]+\.cfg)$/;
const USER_DATA_NAME =
  /\.(?:bu|ign|mime)$|(?:^|[\\/._-])(?:user[-_]?data|cloud-(?:init|config))(?:\.(?:txt|cfg|b64))?$/i;

/** Whether a file in a folder may configure a node, going by its name. */
export function isNodeFile(path: string): boolean {
  return (
    SCRIPT_NAME.test(path) ||
    INVENTORY_NAME.test(path) ||
    USER_DATA_NAME.test(path) ||
    (isInVariablesFolder(path) && !/\.\D\w*$/.test(path))
  );
}

/** Rules out most scripts before they are read. */
const MAY_CONCERN_KUBERNETES = /kube|k3s|rke2|apiVersion|containerd|cgroup|GRUB_CMDLINE|^machine:/im;
const MIME_HEADER = /^(?:MIME-Version|Content-Type):/i;
const HOST_TEXT = /^(?:#!|(?:export )?(?:KUBE(?:LET)?_\w+|GRUB_CMDLINE_LINUX\w*)=|\[Service\]$)/m;
const IN_VAULT = {
  reason: "Ansible Vault has encrypted the whole file, so what it sets is not known.",
  fix: "Pipe in what `ansible-vault view` prints, or name the file under `ignore` if it holds only credentials.",
};

/**
 * The subject of a host's file, or none if it has nothing to do with Kubernetes. Undefined if the text is to be read as
 * YAML or JSON. A file that the user named is known by its text as well as by its name.
 */
export function nodeFileSubjects(text: string, file: string, isNamed: boolean): Subject[] | undefined {
  if (text.startsWith("$ANSIBLE_VAULT;"))
    return !isNamed && isInUnrelatedRole(file) ? [] : [notInspectedSubject({ kind: "", file }, IN_VAULT)];
  if (!isHostText(text, file, isNamed)) return undefined;
  // A file named `kubelet` may be the program itself.
  if (text.startsWith("\x7fELF") || (SCRIPT_NAME.test(file) && !MAY_CONCERN_KUBERNETES.test(text))) return [];
  const root = Field.root(text, { position: atLine(0, true) });
  const contents = new Contents();
  if (isIniInventory(text, file)) addIniInventory(contents, root, text);
  else addUserData(contents, root, file);
  addEmbedded(contents);
  if (!concernsKubernetes(contents)) return [];
  setWrittenObjectsApart(contents);
  // With no name, a baseline records the file, and does not cover another of the same name.
  return [{ identity: { kind: "HostFile", file }, root, contents }];
}

function isHostText(text: string, file: string, isNamed: boolean): boolean {
  if (!isNamed && !YAML_NAME.test(file)) return isNodeFile(file) && !file.includes(".conf.d");
  if (MIME_HEADER.test(firstLineOf(text))) return true;
  if (YAML_NAME.test(file) || looksLikeYaml(text)) return false;
  return isNodeFile(file) || HOST_TEXT.test(text) || isBottlerocketToml(text);
}

/** A path that the search of a folder reaches: a YAML or JSON file at or below the folder, and not hidden. */
const FOUND_BY_SEARCH = /^@?(?:\.\/)?((?:\w[^/]*\/)*\w[^/]*\.(?:ya?ml|json))$/;

/** Where talhelper's or Omni's file was found in a folder, the patches that it names there are judged as files of their own. */
export function dropReferencesToFoundFiles({ identity, contents }: Subject): void {
  if (identity.kind !== Kindless.talhelper.kind && identity.kind !== Kindless.omni.kind) return;
  const left = contents.unreadable.splice(0).filter(({ field }) => {
    const [, path] = FOUND_BY_SEARCH.exec(textOf(field.raw).trim()) ?? [];
    return path === undefined || !existsSync(join(dirname(identity.file ?? ""), path));
  });
  contents.unreadable.push(...left);
}
