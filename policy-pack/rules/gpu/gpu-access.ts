import type { Field } from "../../../lib/util/field";
import { deviceRequestsIn, tolerationValue } from "../../../lib/kubernetes/dra/claim-spec";
import {
  classOfQuotaKey,
  NO_VISIBLE_DEVICES,
  QUARANTINE,
  quotaKeyOf,
  VISIBLE_DEVICES,
} from "../../../lib/contracts/gpu/grants";
import { GPU_RESOURCES, IMPLICIT_RESOURCE, STOCK_CLASSES, VENDORS } from "../../../lib/kubernetes/dra/vendors";
import { Kind } from "../../../lib/kubernetes/kinds";
import { Annotation } from "../../../lib/contracts/labels";
import { isKind, isSystemNamespace, nameOf, namespaceOf, type Manifest } from "../../../lib/kubernetes/manifest";
import { SetMultimap } from "../../../lib/util/multimap";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type Rule } from "../../engine/rule";

const IS_GPU = new RegExp(GPU_RESOURCES);

/** Stands for a quota's namespace or key while it is unknown. */
const ANY = "*";

const NO_GRANT: Problem = {
  severity: "practice",
  message: "No quota in the namespace counts these devices, so it can take them all, and no cost centre is charged.",
  fix: "Grant them with a GpuQuota.",
};

const STOCK_CLASS: Problem = {
  severity: "practice",
  message: "A vendor's stock class reaches every GPU, whatever the grants of other classes say.",
  fix: "Ask for a GpuClass that a GpuQuota grants to the namespace.",
};

const ADMIN_ACCESS: Problem = {
  severity: "breaking",
  message: "Admin access reaches devices that other pods hold.",
  fix: "Remove it. For a monitoring agent, record an exception.",
};

const INTO_QUARANTINE: Problem = {
  severity: "practice",
  message: "This toleration reaches devices that are in quarantine.",
  fix: "Name the key of the taint that is meant. For a diagnostic job, record an exception.",
};

const UNCLAIMED: Problem = {
  severity: "practice",
  message: "With NVIDIA's container runtime, this variable shows the container GPUs that it has not claimed.",
  fix: 'Remove it, or set it to "void".',
};

const COUNTS_NOTHING: Problem = {
  severity: "breaking",
  message: "Kubernetes accepts this key and counts nothing against it.",
  fix: `Write ${quotaKeyOf("CLASS")} for a class, and requests.NAME for an extended resource.`,
};

export const gpuAccess: Rule = {
  id: "gpu-access",
  docs: {
    summary: "GPUs are reached only through a grant.",
    why:
      "Whoever can create a pod can take any GPU, unless a quota counts it. Mandatory: a claim with admin access, and " +
      "a quota's key for devices that Kubernetes accepts but never counts. Good practice: a claim or a GPU's extended " +
      "resource that no quota counts, in a namespace that the input creates; a vendor's stock class that no quota in " +
      `the input counts, in any namespace; a toleration of \`${QUARANTINE}\`; and \`${VISIBLE_DEVICES}\` in a ` +
      "container that is not privileged. A GpuQuota's `otherClasses` need no count.",
    fix: "Use `GpuClass` and `GpuQuota`, and ask through a workload's `gpus`.",
    dora: "Art. 7(c) and 9(4)(c); RTS Art. 9(1) and 11(2)(a)",
  },
  create(_settings, context) {
    const counted = new SetMultimap<string>();
    const countedSomewhere = new Set<string>();
    const ownNamespaces = new Set<string>();
    /** The classes that a GpuQuota's admission policy allows, whether or not a quota counts them. */
    const allowedClasses = new Set<string>();
    let hasUnknownAllowance = false;

    function decide(namespace: string, key: string, value: unknown): Outcome {
      const keys = counted.get(namespace);
      const deviceClass = classOfQuotaKey(key) ?? "";
      if ([key, ...otherKeysFor(deviceClass)].some((one) => keys.has(one))) return undefined;
      const isStock = STOCK_CLASSES.includes(deviceClass);
      if (!isStock && (!ownNamespaces.has(namespace) || isUncounted(deviceClass))) return undefined;
      if (keys.has(ANY) || counted.get(ANY).size > 0) return UNKNOWN_ELSEWHERE;
      if (hasUnknownAllowance && !isStock && deviceClass && !countedSomewhere.has(key)) return UNKNOWN_ELSEWHERE;
      return { ...(isStock ? STOCK_CLASS : NO_GRANT), value };
    }

    function isUncounted(deviceClass: string): boolean {
      return allowedClasses.has(deviceClass) && !countedSomewhere.has(quotaKeyOf(deviceClass));
    }

    function needQuota(field: Field, owner: Manifest, key: string, value?: unknown): void {
      const namespace = namespaceOf(owner);
      if (namespace !== undefined && !isSystemNamespace(namespace))
        context.defer(field, decide.bind(undefined, namespace, key, value));
    }

    function addQuota(manifest: Manifest): void {
      const hard = manifest.root.get("spec", "hard");
      // Neither read reports an unknown: most quotas have nothing to do with devices.
      const namespace = manifest.root.get("metadata", "namespace").isUnknown ? ANY : (namespaceOf(manifest) ?? ANY);
      if (hard.isUnknown) return counted.add(namespace, ANY);
      for (const entry of hard.entries()) {
        const key = String(entry.key);
        if (isMisspelt(key)) context.report(entry, COUNTS_NOTHING);
        else if (key.includes("/")) {
          counted.add(namespace, key);
          countedSomewhere.add(key);
        }
      }
    }

    function checkRequest(request: Field, manifest: Manifest): void {
      const deviceClass = request.get("deviceClassName");
      const name = deviceClass.text();
      const mode = request.get("allocationMode").raw || "ExactCount";
      const value = { deviceClass: deviceClass.raw, mode, count: request.get("count").raw ?? 1 };
      if (name !== undefined) needQuota(deviceClass, manifest, quotaKeyOf(name), value);
      if (request.get("adminAccess").boolean()) context.report(request.get("adminAccess"), { ...ADMIN_ACCESS, value });
      for (const toleration of request.get("tolerations").items()) {
        const key = toleration.get("key");
        if (key.isAbsent || key.text() === "" || key.text() === QUARANTINE)
          context.report(toleration, { ...INTO_QUARANTINE, value: tolerationValue(toleration) });
      }
    }

    return {
      concerns: ({ group, kind }) =>
        group === Kind.DeviceClass.group || ["ResourceQuota", "Namespace", "ValidatingAdmissionPolicy"].includes(kind),
      object(manifest) {
        if (isKind(manifest, Kind.ResourceQuota)) addQuota(manifest);
        else if (isKind(manifest, Kind.Namespace) && !manifest.root.isPartial)
          ownNamespaces.add(nameOf(manifest) ?? ANY);
        else if (manifest.kind === "ValidatingAdmissionPolicy") {
          const { raw, isUnknown } = manifest.root.get("metadata", "annotations", Annotation.grantedClasses);
          hasUnknownAllowance ||= isUnknown;
          for (const name of typeof raw === "string" ? raw.split(",") : []) if (name) allowedClasses.add(name);
        } else for (const request of deviceRequestsIn(manifest)) checkRequest(request, manifest);
      },
      container(container, pod) {
        const limits = container.get("resources", "limits");
        const requests = container.get("resources", "requests");
        // A class's implicit resource needs no limit.
        for (const amount of [
          ...limits.entries(),
          ...requests.entries().filter(({ key }) => limits.get(key).raw === undefined),
        ]) {
          const name = String(amount.key);
          if (!name.includes("/") || !IS_GPU.test(name) || amount.scalar() === "0") continue;
          const isImplicit = name.startsWith(IMPLICIT_RESOURCE);
          needQuota(
            amount,
            pod.owner,
            isImplicit ? quotaKeyOf(name.slice(IMPLICIT_RESOURCE.length)) : `requests.${name}`,
          );
        }
        for (const variable of container.get("env").items()) {
          if (variable.get("name").raw !== VISIBLE_DEVICES || container.get("securityContext", "privileged").boolean())
            continue;
          const shows =
            variable.get("valueFrom").isPresent || !NO_VISIBLE_DEVICES.includes(variable.get("value").scalar() ?? "");
          if (shows) context.report(variable, { ...UNCLAIMED, value: variableValue(variable) });
        }
      },
    };
  },
};

/** A variable's baseline value, without the apiVersion that the API server adds to a fieldRef. */
function variableValue(variable: Field): unknown {
  const source = variable.get("valueFrom");
  return { given: variable.get("value").raw, source: source.get("fieldRef", "fieldPath").raw ?? source.raw };
}

/** From 1.35 a class's devices also count against its extended resources. */
function otherKeysFor(deviceClass: string): string[] {
  return [
    `requests.${IMPLICIT_RESOURCE}${deviceClass}`,
    ...(deviceClass === VENDORS.nvidia.driver ? ["requests.nvidia.com/gpu"] : []),
  ];
}

function isMisspelt(key: string): boolean {
  if (/^(?:requests|limits)\./.test(classOfQuotaKey(key) ?? "")) return true;
  if (classOfQuotaKey(key) !== undefined || key.startsWith(`requests.${IMPLICIT_RESOURCE}`) || key.startsWith("count/"))
    return false;
  if (key.includes(".storageclass.")) return false;
  return /deviceclass/i.test(key) || (!key.startsWith("requests.") && IS_GPU.test(key.replace(/^limits\./, "")));
}
