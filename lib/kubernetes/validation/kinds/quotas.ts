// ResourceQuotas and LimitRanges.
import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { isQualifiedName } from "../../names";
import { format, oneOf } from "../checks/formats";
import { is, when } from "../checks/relations";
import {
  containerResourceName,
  exceeds,
  isOvercommitted,
  OBJECT_COUNTS,
  quantityOf,
  resourceList,
} from "../checks/resources";
import { SET_OPERATORS, valuesFitOperator } from "../checks/selectors";
import { all, each, fields, mapOf, required, unique } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isAbsent } from "../checks/values";

const COMPUTE = /^(?:requests\.|limits\.)?(?:cpu|memory)$/;
const OTHER_AMOUNTS = /^(?:(?:requests\.|limits\.)?ephemeral-storage|requests\.storage)$|^(?:requests\.)?hugepages-/;

const isStandard = (name: string) => COMPUTE.test(name) || OTHER_AMOUNTS.test(name) || OBJECT_COUNTS.includes(name);
const isQuotaResource = (name: string) => isQualifiedName(name) && (name.includes("/") || isStandard(name));

const isPodResource = (name: string) => name === "pods" || COMPUTE.test(name);

/** The standard resources that a quota can limit in each scope. */
const SCOPES = new Map<unknown, (resource: string) => boolean>([
  ["Terminating", isPodResource],
  ["NotTerminating", isPodResource],
  ["BestEffort", (name) => name === "pods"],
  ["NotBestEffort", isPodResource],
  ["CrossNamespacePodAffinity", isPodResource],
  ["PriorityClass", isPodResource],
  ["VolumeAttributesClass", (name) => name === "persistentvolumeclaims" || name === "requests.storage"],
]);

const SCOPE_NAMES = [...SCOPES.keys()] as string[];

const scope = all(oneOf(...SCOPE_NAMES), (name, run) => {
  const [canLimit, hard] = [SCOPES.get(name), child(run.object.spec, "hard")];
  if (
    canLimit &&
    isMap(hard) &&
    Object.keys(hard).some((key) => !isAbsent(hard[key]) && isStandard(key) && !canLimit(key))
  )
    run.fail([], "This scope does not apply to every resource under hard.", "Move the others to a quota of their own.");
});

function noOpposites(scopeOf: (item: unknown) => unknown): Check {
  return (list, run) => {
    const scopes = itemsOf(list).map(scopeOf);
    if (["BestEffort", "Terminating"].some((name) => scopes.includes(name) && scopes.includes(`Not${name}`)))
      run.fail([], "Two of the scopes exclude each other.", "Give each a quota of its own.");
  };
}

const scopeRequirement = fields(
  { scopeName: required(scope), operator: required(oneOf(...SET_OPERATORS)) },
  ...valuesFitOperator,
  when(
    is(
      "scopeName",
      SCOPE_NAMES.filter((name) => !name.endsWith("Class")),
    ),
    fields({ operator: oneOf("Exists") }),
  ),
);

export const resourceQuota = fields({
  spec: fields({
    hard: resourceList(
      format(
        isQuotaResource,
        "a resource that a quota can limit",
        'Write it like "requests.cpu" or "count/jobs.batch".',
      ),
    ),
    scopes: each(
      scope,
      noOpposites((name) => name),
    ),
    scopeSelector: fields({
      matchExpressions: each(
        scopeRequirement,
        noOpposites((requirement) => child(requirement, "scopeName")),
      ),
    }),
  }),
});

/** In ascending order. */
const BOUNDS = ["min", "defaultRequest", "default", "max"];
const AMOUNTS = [...BOUNDS, "maxLimitRequestRatio"];

const namesAre = (name: Check) => fields(Object.fromEntries(AMOUNTS.map((key) => [key, mapOf(name)])));

const anyResource = format((name) => name === "storage" || isQuotaResource(name), "a resource", 'Use "storage".');

const amountsFit: Relation = (limit, run) => {
  const names = new Set(AMOUNTS.flatMap((key) => (isMap(limit[key]) ? Object.keys(limit[key]) : [])));
  for (const name of names) {
    const amountIn = (key: string) => quantityOf(child(limit[key], name));
    BOUNDS.forEach((key, at) => {
      const above = BOUNDS.slice(at + 1).find((other) => exceeds(amountIn(key), amountIn(other)));
      if (above) run.fail([key, name], `This amount is greater than the one under ${above}.`, "Change one of the two.");
    });
    const ratio = amountIn("maxLimitRequestRatio");
    if (exceeds(1, ratio) || (amountIn("min") > 0 && exceeds(ratio, amountIn("max") / amountIn("min"))))
      run.fail(["maxLimitRequestRatio", name], "This ratio is out of range.", "Give from 1 to max divided by min.");
    if (!isOvercommitted(name) && exceeds(amountIn("default"), amountIn("defaultRequest")))
      run.fail(["defaultRequest", name], "This resource cannot be overcommitted.", "Give the amount under default.");
  }
};

const noDefaults: Relation = (limit, run) => {
  for (const key of ["default", "defaultRequest"]) {
    if (isMap(limit[key]) && Object.keys(limit[key]).length > 0)
      run.fail([key], "A limit for whole pods has no defaults.", "Move them to the limit of type Container.");
  }
};

const boundsStorage: Relation = ({ min, max }, run) => {
  if (child(min, "storage") === undefined && child(max, "storage") === undefined)
    run.fail([], "A limit for claims needs a minimum or a maximum of storage.", "Set min.storage or max.storage.");
};

const limitType = format(
  (type) => /^(?:Container|Pod|PersistentVolumeClaim)$/.test(type) || (type.includes("/") && isQualifiedName(type)),
  "a type of limit",
  "Use one of: Container, Pod, PersistentVolumeClaim.",
);

const limit = fields(
  { type: required(limitType) },
  when(is("type", ["Container", "Pod"]), namesAre(containerResourceName)),
  when(is("type", ["Pod"]), noDefaults),
  when(is("type", ["PersistentVolumeClaim"]), namesAre(anyResource)),
  when(is("type", ["PersistentVolumeClaim"]), boundsStorage),
  amountsFit,
);

export const limitRange = fields({ spec: fields({ limits: each(limit, unique("type")) }) });
