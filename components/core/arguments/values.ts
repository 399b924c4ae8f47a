import { isIP } from "node:net";
import { z } from "zod";
import { parseImageReference } from "../../../lib/kubernetes/image-reference";
import { isDataKey, isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName } from "../../../lib/kubernetes/names";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import { fault, input } from "./schema";

/** A string that passes `test`. `allowed` completes the sentence "… must be". */
export function text(test: (value: string) => boolean, allowed: string): z.ZodType<string, string> {
  return z.string({ error: `must be a string: ${allowed}` }).refine(test, `must be ${allowed}`);
}

export const nonEmptyText = z.string().min(1);

export const dnsLabel = text(isDnsLabel, "at most 63 lower-case letters, digits and inner hyphens");
export const objectName = text(isDnsSubdomain, "at most 253 lower-case letters, digits, inner hyphens and inner dots");
export const dataKey = text(isDataKey, 'made of letters, digits, "-", "_" and ".", such as "config.yaml"');
export const qualifiedName = text(
  isQualifiedName,
  'a name with an optional domain, such as "tier" or "example.com/tier"',
);
export const labelValue = text(isLabelValue, 'at most 63 letters, digits and inner "-", "_" or ".", as in any label');

export const labels = z.record(qualifiedName, input(labelValue));

const RESERVED_PREFIXES = ["plimsoll/", "pod-security.kubernetes.io/"];
export const extraKey = qualifiedName.refine(
  (key) => !RESERVED_PREFIXES.some((prefix) => key.startsWith(prefix)),
  fault(
    "reserved",
    `is reserved: components set those under ${RESERVED_PREFIXES.join(" and ")} from their other arguments`,
  ),
);

// Each of these maps may be an Output as a whole. Combine them with `mergeMaps`.
export const labelsInput = input(labels);
/** What users add to the labels and annotations that a component sets. */
export const extraLabelsInput = input(z.record(extraKey, input(labelValue))).prefault({});
export const extraAnnotationsInput = input(z.record(extraKey, input(z.string()))).prefault({});

export const port = z.int().min(1).max(65535);

export const image = text(
  (value) => parseImageReference(value) !== undefined,
  'an image reference such as "registry.example.com/team/api:1.4.2"',
);

export const cidr = text((value) => {
  const [, address = "", bits] = /^([^/%]+)\/(0|[1-9]\d*)$/.exec(value) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128);
}, 'an address range such as "10.20.0.0/16", or "10.20.0.7/32" for one address');

export const cpu = text(
  (value) => /^(?:\d+m|\d*\.?\d{1,3})$/.test(value) && (parseQuantity(value) ?? 0) > 0,
  'cores such as "2" or "0.5", or thousandths of a core such as "500m"',
);

// Kubernetes reads "512m" as half a byte and "512" as 512 bytes. Both are mistakes.
export const bytes = text((value) => (parseQuantity(value) ?? 0) >= 1000, 'a size such as "512Mi" or "4Gi"');

/** Resource types, as `kubectl api-resources --output=name` prints them. */
export const resourceNames = z
  .array(text(isDnsSubdomain, 'a lower-case plural with its API group, such as "secrets" or "deployments.apps"'))
  .min(1)
  .refine((names) => new Set(names).size === names.length, fault("duplicate", "must not name a resource twice"));
