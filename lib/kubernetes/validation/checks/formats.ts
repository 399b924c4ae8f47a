// The checks of single strings and numbers.
import { parseAddress, parseSubnet } from "../../addresses";
import { isDataKey, isDnsLabel, isDnsSubdomain, isLabelValue, isPortName, isQualifiedName } from "../../names";
import { relaxedBy } from "./structure";
import type { Check } from "./validation";

const MAX_REMEMBERED = 200;

/** A string that passes `test`. `what` completes "This is not …". A list's null item is an empty string. */
export function format(test: (text: string) => boolean, what: string, fix: string): Check {
  // The same names, keys and labels recur from one object to the next.
  let passed: Set<string> | undefined;
  return (value, run) => {
    const text = value === null ? "" : value;
    if (typeof text !== "string" || passed?.has(text)) return;
    if (!test(text)) return run.fail([], `This is not ${what}.`, fix);
    if (passed === undefined || passed.size > MAX_REMEMBERED) passed = new Set();
    passed.add(text);
  };
}

export const matching = (pattern: RegExp, what: string, fix: string) => format((text) => pattern.test(text), what, fix);

export function oneOf(...allowed: string[]): Check {
  const fix = `Use one of: ${allowed.filter(Boolean).join(", ")}.`;
  return format((text) => allowed.includes(text), "a value that this field takes", fix);
}

export function between(min: number, max = Infinity): Check {
  return (value, run) => {
    const number = value === null ? 0 : value;
    if (typeof number !== "number" || (number >= min && number <= max)) return;
    const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
    run.fail([], "This number is out of range.", `Give a number ${range}.`);
  };
}

export const nonNegative = between(0);
export const positive = between(1);
export const portNumber = between(1, 65535);
export const userId = between(0, 2 ** 31 - 1);
export const tokenLifetime = between(600, 2 ** 32);
export const protocol = oneOf("TCP", "UDP", "SCTP");

export const fileMode: Check = (mode, run) => {
  if (typeof mode === "number" && (mode < 0 || mode > 0o777))
    run.fail([], "This is not a file mode.", "Write it in octal, such as 0644, or in decimal from 0 to 511.");
};

export const notBlank = matching(/\S/, "allowed to be blank", "Give it a value.");
export const nonEmptyText = format((text) => text !== "", "allowed to be empty", "Give it a value, or remove it.");

const LABEL_FIX = "Use at most 63 lower-case letters, digits and inner hyphens";

export const dnsLabel = format(isDnsLabel, "a DNS label", `${LABEL_FIX}.`);

/** The older form of a DNS label, which starts with a letter. */
export const isLetterLabel = (text: string) => isDnsLabel(text) && text >= "a";
export const letterLabel = format(isLetterLabel, "a DNS label that starts with a letter", `${LABEL_FIX}.`);

export const kindName = format(
  (text) => isLetterLabel(text.toLowerCase()),
  "the name of a kind",
  "Use at most 63 letters and digits, and start with a letter.",
);

export const serviceName = relaxedBy("RelaxedServiceNameValidation", letterLabel, dnsLabel);

const SUBDOMAIN_FIX = "Use at most 253 lower-case letters, digits, inner hyphens and inner dots.";

export const dnsSubdomain = format(isDnsSubdomain, "a DNS subdomain name", SUBDOMAIN_FIX);

/** A host name that may end in a dot. */
export const hostName = format((text) => isDnsSubdomain(text.replace(/\.$/, "")), "a host name", SUBDOMAIN_FIX);

export const pathSegment = format(
  (text) => text !== "." && text !== ".." && !/[/%]/.test(text),
  "a name that can be part of a URL's path",
  'Remove any "/" and "%", and use neither "." nor "..".',
);

const KEY_FIX =
  'Use at most 63 letters, digits and inner "-", "_" or ".", with an optional prefix such as "example.com/".';

export const qualifiedName = format(isQualifiedName, "a valid key", KEY_FIX);
export const anyCaseQualifiedName = format((text) => isQualifiedName(text.toLowerCase()), "a valid key", KEY_FIX);

export const labelValue = format(
  isLabelValue,
  "a valid label value",
  'Use at most 63 letters, digits and inner "-", "_" or ".". Put other text in an annotation.',
);

export const dataKey = format(
  isDataKey,
  "a valid key of a ConfigMap or a Secret",
  'Use at most 253 letters, digits, "-", "_" and ".", and do not start with "..".',
);

export const portName = format(
  isPortName,
  "a valid port name",
  "Use at most 15 lower-case letters, digits and single inner hyphens, with a letter. Write a number without quotes.",
);

export const portNumberOrName: Check = (port, run) => (typeof port === "number" ? portNumber : portName)(port, run);

export const isDriverName = (text: string) => text.length <= 63 && isDnsSubdomain(text.toLowerCase());
export const driverName = format(isDriverName, "a driver's name", "Use a domain name of at most 63 characters.");

export function domainPrefixedPath(maxLength: number): Check {
  return format(
    (text) => text.length <= maxLength && isDnsSubdomain(/^([^/]+)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(text)?.[1] ?? ""),
    "a path with a domain before it",
    `Write it like "example.com/controller", in at most ${maxLength} characters.`,
  );
}

const hasBackstep = (path: string) => path.includes("..") && path.split("/").includes("..");
const isRelative = (path: string) => !path.startsWith("/") && !hasBackstep(path);

export const noBackstep = format((path) => !hasBackstep(path), 'a path without ".."', 'Write the path without "..".');

export const relativePath = format(isRelative, "a relative path", 'Remove the leading "/" and any "..".');

/** The kubelet keeps its own files in a volume under names that start with two dots. */
export const fileInVolume = format(
  (path) => isRelative(path) && !path.startsWith(".."),
  "a path inside the volume",
  'Give a relative path that has no ".." part, and does not start with "..".',
);

const percentage = matching(/^\d+%$/, "a number or a percentage", 'Write a number without quotes, or one like "25%".');

export const countOrPercent: Check = (value, run) => (typeof value === "number" ? nonNegative : percentage)(value, run);

/** The number in a count or a percentage, or NaN. */
export function amountOf(value: unknown): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && /^\d+%$/.test(value) ? parseInt(value) : NaN;
}

export const countOrShare: Check = (value, run) => {
  countOrPercent(value, run);
  if (typeof value === "string" && amountOf(value) > 100)
    run.fail([], "This percentage is above 100.", "Give at most 100%.");
};

// The rule deprecated-field reports the ambiguous forms of addresses, which only newer API servers refuse.
export const address = format(
  (text) => parseAddress(text) !== undefined,
  "an IP address",
  'Write it like "192.0.2.7" or "2001:db8::7".',
);

export const subnet = format(
  (text) => parseSubnet(text) !== undefined,
  "a range of addresses in CIDR notation",
  'Write it like "192.0.2.0/24", or "192.0.2.7/32" for one address.',
);

/** In binary: unspecified, 127/8, 169.254/16 and 224.0.0/24, and then ::, ::1, fe80::/10 and ffx2::/16. */
const LOCAL_IPV4 = /^(?:0{32}|01{7}|1010100111111110|1110{21})/;
const LOCAL_IPV6 = /^(?:0{127}|1111111010|1{8}.{4}0010)/;

export const reachableAddress = format(
  (text) => {
    const bits = parseAddress(text);
    return bits !== undefined && !(bits.length === 32 ? LOCAL_IPV4 : LOCAL_IPV6).test(bits);
  },
  "an IP address that other hosts can reach",
  "Give an IP address that is not a loopback, link-local or unspecified one.",
);

export const groupVersion = matching(/^[^/]*\/?[^/]+$/, "an API version", 'Write it like "apps/v1".');
