const START = /^#!.*\n(?:#.*\n)*receive\(\) \{\n/;
const FILES = /\nreceive "\$@"\n(?:(?:scripts|values)\/[^\n]*\n)+end\n$/;

/**
 * Whether a text is the bundle of scripts and values that a node component sends to its hosts. Its settings are checked
 * where the component declares them, and reading it as a script would only cause false positives.
 */
export function isHostScriptBundle(text: unknown): boolean {
  return typeof text === "string" && START.test(text) && FILES.test(text);
}
