// Dynamic resource allocation. The rule device-selector reports selectors that are not CEL.
import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { dnsLabel, dnsSubdomain, driverName, format, isDriverName, labelValue, oneOf } from "../checks/formats";
import { nonEmptyText, positive, qualifiedName } from "../checks/formats";
import { claimTemplateMetadata } from "../checks/metadata";
import { atLeastOne, atMostOneKept, is, notIf, when } from "../checks/relations";
import { isExtendedResource } from "../checks/resources";
import {
  atMost,
  each,
  evenZero,
  fields,
  gated,
  needs,
  noRepeats,
  required,
  unique,
  withSpec,
} from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { byName, child, isAbsent, isEmpty } from "../checks/values";

const MAX_ITEMS = atMost(32);

const selectors = each(fields({ cel: required(needs("expression")) }), MAX_ITEMS);

const parameters: Check = (value, run) => {
  if (!isMap(value) && typeof value !== "symbol")
    run.fail([], "The parameters are not a map.", "Give keys and values.");
};

const opaque = required(fields({ driver: required(driverName), parameters: required(parameters) }));

export const deviceClass = fields({
  spec: fields({
    selectors,
    config: each(fields({ opaque }), MAX_ITEMS),
    extendedResourceName: evenZero(
      gated(
        "DRAExtendedResource",
        format(isExtendedResource, "an extended resource", 'Write it like "example.com/gpu".'),
      ),
    ),
  }),
});

const toleration = fields(
  { key: qualifiedName, operator: oneOf("Equal", "Exists"), effect: oneOf("NoSchedule", "NoExecute", "None") },
  notIf("value", is("operator", ["Exists"])),
  when(is("operator", ["Equal"], "Equal"), fields({ value: labelValue })),
);

const takesAll = notIf("count", is("allocationMode", ["All"]));

const devicesOfClass = fields(
  {
    deviceClassName: required(dnsSubdomain),
    selectors,
    allocationMode: oneOf("ExactCount", "All"),
    count: positive,
    tolerations: gated("DRADeviceTaints", each(toleration)),
  },
  (request, run) => {
    if (request.count !== 0) takesAll(request, run);
  },
);

const FORMS = ["exactly", "firstAvailable"];
const exactOrAlternatives = fields(
  {},
  atLeastOne(...FORMS),
  atMostOneKept(FORMS, { firstAvailable: "DRAPrioritizedList" }),
);

/** In v1beta1, the fields of `exactly` are the request's own. */
const hasOneForm: Relation = (request, run) => {
  if (run.type.version !== "v1beta1") exactOrAlternatives(request, run);
  else if (isEmpty(request.firstAvailable)) devicesOfClass(request, run);
};

const alternatives = each(fields({ name: required(dnsLabel) }, devicesOfClass), unique("name"), atMost(8));

const request = fields(
  { name: required(dnsLabel), exactly: devicesOfClass, firstAvailable: gated("DRAPrioritizedList", alternatives) },
  hasOneForm,
);

// The API server does not check a name that has several slashes.
const attribute = format(
  (name) => name.split("/").length > 2 || isDriverName(/^([^/]+)\/[A-Za-z_]\w{0,31}$/.exec(name)?.[1] ?? ""),
  "the full name of an attribute",
  'Write it like "gpu.example.com/model".',
);

const requestNames = each(nonEmptyText, noRepeats, MAX_ITEMS);

const constraint = fields(
  { requests: requestNames, matchAttribute: attribute, distinctAttribute: gated("DRAConsumableCapacity", attribute) },
  atLeastOne("matchAttribute", "distinctAttribute"),
);

const namesRequests: Relation = (devices, run) => {
  const requests = byName(devices.requests);
  const exists = (reference: string) => {
    const [name = "", alternative, ...more] = reference.split("/");
    const found = requests?.get(name);
    if (isAbsent(found) || more.length > 0) return false;
    return alternative === undefined || byName(child(found, "firstAvailable"))?.has(alternative) !== false;
  };
  for (const list of requests ? ["constraints", "config"] : []) {
    itemsOf(devices[list]).forEach((item, at) => {
      itemsOf(child(item, "requests")).forEach((reference, index) => {
        if (typeof reference === "string" && !exists(reference))
          run.fail([list, at, "requests", index], "The claim has no request of this name.", "Correct the name.");
      });
    });
  }
};

const claimSpec = fields({
  devices: fields(
    {
      requests: each(request, unique("name"), MAX_ITEMS),
      constraints: each(constraint, MAX_ITEMS),
      config: each(fields({ requests: requestNames, opaque }), MAX_ITEMS),
    },
    namesRequests,
  ),
});

export const resourceClaim = fields({ spec: claimSpec });
export const resourceClaimTemplate = fields({ spec: fields({ metadata: claimTemplateMetadata, spec: claimSpec }) });

export const deviceTaintRule = withSpec({
  deviceSelector: fields({ driver: evenZero(driverName), device: evenZero(dnsLabel) }),
  taint: required(
    fields({
      key: required(qualifiedName),
      value: labelValue,
      effect: required(oneOf("NoSchedule", "NoExecute", "None")),
    }),
  ),
});
