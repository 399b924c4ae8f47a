import type { Json } from "./mocks";

/** The files in a payload, by path. The e2e tests hold the real receiver to the same reading. */
export function filesIn(payload: Json): Record<string, string> {
  const lines = String(payload.$secret ?? payload).matchAll(/^((?:scripts|values)\/\S+) ([^\n]*)/gm);
  const unescape = (text: string) => text.replace(/\\([\\n])/g, (_, escaped) => (escaped === "n" ? "\n" : "\\"));
  return Object.fromEntries(Array.from(lines, ([, path, text]) => [path, unescape(text)]));
}

/** A value that the step of this name is given. */
export const valueIn = (run: Json, step: string, name: string) =>
  filesIn(run.inputsOf(`Command ${step}`).stdin)[`values/${name}`];
