import { isIPv4, isIPv6 } from "node:net";
import { parseDuration } from "../../duration";
import { isDnsLabel, isDnsSubdomain } from "../../names";
import type { Minor } from "../../version";
import { isBase64, isDate } from "../scalars";

type Test = (text: string) => boolean;

const matching = (pattern: RegExp) => (text: string) => pattern.test(text);
const uuid = (version = "[0-9a-f]", variant = "[0-9a-f]") =>
  matching(new RegExp(`^[0-9a-f]{8}-?[0-9a-f]{4}-?${version}[0-9a-f]{3}-?${variant}[0-9a-f]{3}-?[0-9a-f]{12}$`, "i"));

/** These formats still accept the leading zeros that built-in kinds no longer do. */
const withoutZeros = (text: string) => text.replace(/(^|[.:])0+(?=[\da-f])/gi, "$1");

function isCidr(text: string): boolean {
  const [, address = "", bits = ""] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return isIPv4(withoutZeros(address)) ? Number(bits) <= 32 : isIPv6(withoutZeros(address)) && Number(bits) <= 128;
}

function isDateTime(text: string): boolean {
  const [day = "", time = ""] = text.toLowerCase().split("t");
  return isDate(day) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/.test(time);
}

const WORDY_DURATION = /\d\s*(?:(?:ns|us|µs|ms|s|m|hr?|d|wk?)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;

/** The tests for `uri`, `email`, `hostname` and `mac` accept a little more than the API server does, and never less. */
const FORMATS = new Map<string, Test>([
  ["byte", (text) => text !== "" && isBase64(text)],
  ["date", isDate],
  ["datetime", isDateTime],
  ["duration", (text) => parseDuration(text.replace("μ", "µ")) !== undefined || WORDY_DURATION.test(text)],
  ["uuid", uuid()],
  ["uuid3", uuid("3")],
  ["uuid4", uuid("4", "[89ab]")],
  ["uuid5", uuid("5", "[89ab]")],
  ["ipv4", (text) => text.includes(".") && (isIPv4(withoutZeros(text)) || isIPv6(withoutZeros(text)))],
  ["ipv6", (text) => isIPv6(text) && !text.includes("%")],
  ["cidr", isCidr],
  ["mac", matching(/^[\da-f][\da-f:.-]{11,58}$/i)],
  ["uri", matching(/^(?:\/|\*$|[a-z][a-z\d+.-]*:)/i)],
  ["email", matching(/.@./s)],
  ["hostname", matching(/^[\d\p{S}\p{L}][-.\d\p{S}\p{L}]{0,254}$/u)],
  ["hexcolor", matching(/^#?(?:[\da-f]{3}){1,2}$/i)],
]);

const NAME_FORMATS_FROM: Minor = 34;
const NAME_FORMATS = new Map<string, Test>([
  ["k8sshortname", isDnsLabel],
  ["k8slongname", isDnsSubdomain],
]);

/** The API server ignores a format that it does not know, and the dashes in a format's name. */
export function hasFormat(text: string, format: string, minor: Minor): boolean {
  const name = format.replaceAll("-", "");
  const test = FORMATS.get(name) ?? (minor >= NAME_FORMATS_FROM ? NAME_FORMATS.get(name) : undefined);
  return test?.(text) ?? true;
}
