import { atLine, type Field } from "../../../lib/util/field";
import { readDocuments } from "../../../lib/util/yaml/documents";
import type { Contents } from "../../engine/contents";
import { addAnsibleVariables } from "./ansible";
import { addUnknownsRead } from "./node-settings";

export const INVENTORY_NAME = /\.ini$|(?:^|[\\/])(?:hosts|inventory)$/i;
const SECTION = /^\[[\w.-]+(:\w+)?\]/m;
const GROUP_VARIABLE = /^(\w+)\s*=\s*(.*)/g;
const HOST_VARIABLE = /\s(\w+)=("[^"]*"|'[^']*'|\S*)/g;

export function isIniInventory(text: string, file: string): boolean {
  return INVENTORY_NAME.test(file) && SECTION.test(text);
}

/** Adds the variables of each host, and of each section such as `[all:vars]`. */
export function addIniInventory(contents: Contents, inventory: Field, text: string): void {
  const scopes: Map<string, { value: unknown; line: number }>[] = [];
  let isOfGroup = false;
  for (const [index, written] of text.split("\n").entries()) {
    const line = written.trim();
    const section = SECTION.exec(line);
    if (section) isOfGroup = section[1] === ":vars";
    if (section ?? !isOfGroup) scopes.push(new Map());
    if (/^[#;]/.test(line)) continue;
    for (const [, name = "", value = ""] of line.matchAll(isOfGroup ? GROUP_VARIABLE : HOST_VARIABLE))
      scopes.at(-1)?.set(name, { value: valueOf(value), line: index + 1 });
  }
  for (const scope of scopes.filter(({ size }) => size > 0)) {
    const variables = Object.fromEntries([...scope].map(([name, { value }]) => [name, value]));
    const position = { ...atLine(1), at: (name: unknown) => atLine(scope.get(String(name))?.line ?? 1) };
    addAnsibleVariables(contents, inventory.embed(variables, { position }));
  }
  addUnknownsRead(contents, inventory);
}

/** Ansible reads a value as a Python literal if it is one. Those that matter here are also YAML. */
function valueOf(written: string): unknown {
  const text = /^(["'])(.*)\1$/.exec(written)?.[2] ?? written;
  if (/^(?:true|false)$/i.test(text)) return /^t/i.test(text);
  const [document] = /^(?:\[|\{(?![{%]))/.test(text) ? readDocuments(text) : [];
  return document && "value" in document ? document.value : text;
}
