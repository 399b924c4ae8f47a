import { isQualifiedName } from "../../names";
import { dataKey, dnsLabel, dnsSubdomain, format, matching, noBackstep, oneOf } from "../checks/formats";
import { atLeastOne, atMostOne, atMostOneKept, exactlyOne } from "../checks/relations";
import { quantityOf } from "../checks/resources";
import { each, fields, gated, relaxedBy, required } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";

export const METADATA_PATHS = ["metadata.name", "metadata.namespace", "metadata.uid"];

const ENV_PATHS = [
  ...METADATA_PATHS,
  ...["spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"],
];

/** A reference to one of these fields of the pod, or to one label or annotation. */
export function fieldReference(paths: readonly string[]): Check {
  function isExposed(path: string): boolean {
    if (paths.includes(path === "spec.host" ? "spec.nodeName" : path)) return true;
    const [, map, key = ""] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(path) ?? [];
    return isQualifiedName(map === "annotations" ? key.toLowerCase() : key);
  }
  const fix = `Use one of: ${paths.join(", ")}, metadata.labels['KEY'], metadata.annotations['KEY'].`;
  return fields({
    apiVersion: oneOf("v1"),
    fieldPath: required(format(isExposed, "a field of the pod that can be read here", fix)),
  });
}

const BYTE_UNITS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1000 ** power, 1024 ** power]);

const divisorIsUnit: Relation = ({ resource, divisor }, run) => {
  const amount = quantityOf(divisor);
  if (typeof resource !== "string" || !amount) return;
  if (!(resource.endsWith(".cpu") ? [1, 0.001] : BYTE_UNITS).includes(amount))
    run.fail(["divisor"], "The divisor is not a unit.", 'Use 1 or "1m" for cpu, and otherwise one like "1Mi".');
};

const exposedResource = matching(
  /^(?:limits|requests)\.(?:(?:cpu|memory|ephemeral-storage)$|hugepages-)/,
  "a resource that can be read here",
  'Write it like "limits.cpu" or "requests.memory".',
);

export const resourceReference = fields({ resource: required(exposedResource) }, divisorIsUnit);

const printableName = matching(/^[ -<>-~]+$/, "a valid name for a variable", 'Use printable ASCII other than "=".');

const variableName = relaxedBy(
  "RelaxedEnvironmentVariableValidation",
  matching(
    /^(?!\.$|\.\.)[-.A-Za-z_][-.\w]*$/,
    "a name for a variable that this version of Kubernetes takes",
    'Use letters, digits, "_", "-" and ".", and do not start with a digit.',
  ),
  printableName,
);

const keyReference = fields({ name: required(dnsSubdomain), key: required(dataKey) });

const sources = {
  fieldRef: fieldReference(ENV_PATHS),
  resourceFieldRef: resourceReference,
  configMapKeyRef: keyReference,
  secretKeyRef: keyReference,
  fileKeyRef: gated(
    "EnvFiles",
    fields({ key: required(printableName), volumeName: required(dnsLabel), path: required(noBackstep) }),
  ),
};

export const env = each(
  fields(
    {
      name: required(variableName),
      valueFrom: fields(
        sources,
        atLeastOne(...Object.keys(sources)),
        atMostOneKept(Object.keys(sources), { fileKeyRef: "EnvFiles" }),
      ),
    },
    atMostOne("value", "valueFrom"),
  ),
);

// The API server checks these names as prefixes, so they may end in a hyphen.
const wholeObject = fields({
  name: required((name, run) => dnsSubdomain(typeof name === "string" ? name.replace(/.-$/, "a") : name, run)),
});

export const envFrom = each(
  fields(
    { prefix: variableName, configMapRef: wholeObject, secretRef: wholeObject },
    exactlyOne("configMapRef", "secretRef"),
  ),
);
