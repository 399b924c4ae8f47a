import { UNKNOWN } from "../../util/field";
import { parseDuration } from "../duration";
import { literalStart } from "../variables";
import type { ScalarType } from "./built-in";
import { wrongType, type Fault } from "./fault";

/** The server trims spaces, and reads missing digits as 0. */
const QUANTITY = /^ *(?=[^ ])[+-]?\d*(?:\.\d*)?(?:[eE][+-]?\d+|[numkMGTPE]|[KMGTPE]i)? *$/;
const TIME = /^(\d{4}-\d\d-\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** Whether the text is padded base64 in the standard alphabet. */
export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
}

/** Whether the text is a day that exists, written as 2026-01-31. */
export function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

export function fitsBits(value: number, bits: 32 | 64): boolean {
  // The largest 64-bit integer is rounded up to 2 ** 63 when it is read.
  return bits === 32 ? (value | 0) === value : Math.abs(value) <= 2 ** 63;
}

const undecodable = (message: string, fix: string): Fault => ({ path: [], type: "wrong-type", message, fix });

/** What the API server's decoder has against a value that is known and not null. */
export function scalarFault(type: ScalarType, value: unknown): Fault | undefined {
  switch (type) {
    case "string":
    case "boolean":
    case "number":
      return typeof value === type ? undefined : wrongType([], `a ${type}`, value);
    case "int32":
      return integerFault(value, 32, "an integer");
    case "int64":
      return integerFault(value, 64, "an integer");
    case "intOrString":
      return typeof value === "string" ? undefined : integerFault(value, 32, "an integer or a string");
    case "quantity":
      return quantityFault(value);
    case "bytes":
      return bytesFault(value);
    case "time":
    case "microTime":
      return timeFault(value, type === "microTime");
    case "duration":
      return durationFault(value);
    case "any":
      return undefined;
  }
}

function integerFault(value: unknown, bits: 32 | 64, wanted: string): Fault | undefined {
  if (typeof value !== "number" || !Number.isInteger(value)) return wrongType([], wanted, value);
  return fitsBits(value, bits)
    ? undefined
    : undecodable(`This does not fit in ${bits} bits.`, "Give a smaller number.");
}

function quantityFault(value: unknown): Fault | undefined {
  if (typeof value === "number") return undefined;
  if (typeof value !== "string") return wrongType([], "a quantity", value);
  if (QUANTITY.test(value)) return undefined;
  return undecodable(
    "This is not a quantity.",
    "Give a number, alone or with one of m, k, M, G, T, Ki, Mi, Gi and Ti, such as 500m or 2Gi.",
  );
}

function durationFault(value: unknown): Fault | undefined {
  if (typeof value === "string" && parseDuration(value) !== undefined) return undefined;
  return undecodable("This is not a duration.", "Give a number with a unit of h, m, s or ms, such as 0s or 1m30s.");
}

function bytesFault(value: unknown): Fault | undefined {
  // Go also decodes bytes from a list of numbers.
  if (Array.isArray(value) && value.every((byte) => typeof byte === "number" || byte === null || byte === UNKNOWN))
    return undefined;
  if (typeof value !== "string") return wrongType([], "base64 text", value);
  if (isBase64(value) || isBase64(value.replace(/[\r\n]/g, ""))) return undefined;
  return {
    ...undecodable("This is not base64.", "Encode it with `base64`. A Secret takes plain text under `stringData`."),
    despiteVariables: /[^A-Za-z0-9+/=\s]/.test(literalStart(value)),
  };
}

function timeFault(value: unknown, hasMicroseconds: boolean): Fault | undefined {
  if (typeof value !== "string") return wrongType([], "a time", value);
  const [, day = "", fraction = ""] = TIME.exec(value) ?? [];
  if (isDate(day) && (!hasMicroseconds || fraction.length === ".000000".length)) return undefined;
  return undecodable(
    "This is not a time in the form of RFC 3339.",
    `Write it as 2026-01-31T09:00:00${hasMicroseconds ? ".000000" : ""}Z.`,
  );
}
