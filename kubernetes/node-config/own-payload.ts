const START = /^#!.*\n(?:#.*\n)*receive\(\) \{\n/;
const FILES = /\nreceive "\$@"\n(?:(?:scripts|values)\/[^\n]*\n)+end\n$/;

/**
 * Whether a text is the bundle of scripts and values that a node component sends to its hosts. Its settings are judged
 * where the component declares them. Read as a script, it would only raise false alarms.
 */
export function isOwnPayload(text: unknown): boolean {
  return typeof text === "string" && START.test(text) && FILES.test(text);
}
