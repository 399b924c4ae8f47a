import { readFileSync } from "node:fs";
import { sortedEntries } from "../../../lib/util/collections";
import { packageFile } from "../../../lib/util/package-file";

/** Each becomes a file in values/. A list is a line for each item. False and undefined make no file. */
export type Value = string | number | boolean | readonly string[] | undefined;
export type Values = Readonly<Record<string, Value>>;

/** Contents by path, under scripts/ and values/. */
export type Files = Readonly<Record<string, string>>;

/** A script refers to each file that it needs by its whole path, which is how the payload's files are found. */
const MENTIONED_SCRIPT = /(?<=\bscripts\/)[\w/-]+\.\w+/g;

function readScript(path: string): string {
  return readFileSync(packageFile("components/cluster/scripts", path), "utf8");
}

/** The files for one step: the script, the scripts that it needs, and its values. */
export function filesFor(script: string, values: Values): Files {
  const files: Record<string, string> = {};
  const needed = new Set([script]);
  for (const path of needed) {
    const text = (files[`scripts/${path}`] = readScript(path));
    for (const [mentioned] of text.matchAll(MENTIONED_SCRIPT)) needed.add(mentioned);
  }
  for (const [name, value] of Object.entries(values)) {
    if (!/^\w[\w.-]*(?:\/\w[\w.-]*)*$/.test(name)) throw new Error(`${JSON.stringify(name)} cannot name a value.`);
    if (value !== undefined && value !== false) files[`values/${name}`] = textOf(name, value);
  }
  return files;
}

function textOf(name: string, value: Exclude<Value, undefined>): string {
  const isList = typeof value === "object";
  if (isList && value.some((item) => item.includes("\n"))) throw new Error(`An item of ${name} holds a line break.`);
  const text = isList ? value.map((item) => `${item}\n`).join("") : String(value);
  if (text.includes("\0")) throw new Error(`The value ${name} holds a NUL character, which a shell cannot carry.`);
  return text;
}

/** The standard input with which `bash -s SCRIPT` unpacks the files and runs that script. */
export function payloadOf(files: Files): string {
  const escape = (text: string) => text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  const lines = sortedEntries(files).map(([path, text]) => `${path} ${escape(text)}\n`);
  return `${readScript("receive.sh")}${lines.join("")}end\n`;
}
