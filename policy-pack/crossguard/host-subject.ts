import { Field } from "../../lib/util/field";
import { Contents } from "../engine/contents";
import { addEmbedded } from "../inputs/embedded";
import { addFile, addScript } from "../inputs/embedded/host-files";
import { addUserData } from "../inputs/embedded/cloud-init";
import { itemsOf } from "../inputs/embedded/node-settings";
import { addMachineConfigText } from "../inputs/embedded/talos";
import { decodeText } from "../../lib/util/yaml/decode";
import type { Subject } from "../engine/subject";
import { readAsset } from "./assets";
import { typeNameOf, type Resource } from "./resource";

/** The property names that cloud and hypervisor providers use for a machine's user data, and Rancher's for its own. */
const USER_DATA =
  /^(?:(?:guestinfo\.)?user[-_]?data(?:Base64)?|customData|cloudInit|metadataStartupScript|startup-script|machineGlobalConfig)$/i;
const USER_DATA_DEPTH = 4;
/** A larger file is a program or an archive, not configuration. */
const MAX_COPIED_FILE_BYTES = 2 ** 20;

/** The subject for a resource that configures a host through `@pulumi/command` or user data, if it does. */
export async function hostSubjectOf(resource: Resource, folder: string): Promise<Subject | undefined> {
  const { type, name, urn, props } = resource;
  const root = Field.root(props);
  const contents = new Contents();
  if (/^command:(?:local|remote):Command$/.test(type)) {
    for (const key of ["create", "update"]) addScript(contents, root.get(key));
    addFile(contents, root.get("create").text() ?? "", root.get("stdin"));
  } else if (type === "command:remote:CopyToRemote") {
    addFile(contents, root.get("remotePath").text() ?? "", await copiedText(root.get("source"), folder));
  } else if (type.startsWith("talos:machine/configurationApply:")) {
    const patches = root.get("configPatches");
    for (const text of [root.get("machineConfigurationInput"), ...itemsOf(patches)])
      addMachineConfigText(contents, text);
  } else if (!type.startsWith("plimsoll:")) {
    for (const userData of findUserData(root, USER_DATA_DEPTH)) addUserData(contents, userData);
  }
  addEmbedded(contents);
  const isEmpty =
    [contents.manifests, contents.commandLines, contents.scripts, contents.unreadable].flat().length === 0;
  return isEmpty ? undefined : { identity: { kind: typeNameOf(type), name, urn }, root, contents };
}

function findUserData(field: Field, depth: number): Field[] {
  if (USER_DATA.test(String(field.key)) && (field.isUnknown || typeof field.raw === "string")) return [field];
  if (depth === 0 || field.isUnknown) return [];
  return [...field.entries(), ...field.items()].flatMap((child) => findUserData(child, depth - 1));
}

async function copiedText(source: Field, folder: string): Promise<Field> {
  const bytes = await readAsset(source, folder, MAX_COPIED_FILE_BYTES);
  return bytes ? source.embed(decodeText(bytes)) : source;
}
