import { printableJson } from "../../lib/util/printable";

/** A whole JSON document, indented and safe to print. */
export function safeJson(value: unknown): string {
  return `${printableJson(value, 2)}\n`;
}
