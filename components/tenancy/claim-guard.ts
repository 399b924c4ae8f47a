import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { Label } from "../../lib/contracts/labels";
import { createMutatingPolicy, createValidatingPolicy } from "../core/admission-policy";
import type { Cluster } from "../core/cluster";
import { forceFieldManager } from "../core/retention";
import { after } from "../core/outputs";
import { rendersToFiles } from "../core/render-mode";
import { BINDING_PER_CLAIM, CLAIM_GUARD, LIST_CLAIMS, REFUSE_DELETION } from "./claim-guard-policies";
import { hasMutatingPolicies } from "./mutating-policies";

/*
 * `pulumi destroy` does not run the program, so only the API server can refuse it. Refusing the Namespace's deletion
 * is too late, because Pulumi has by then deleted the objects in it or dropped them from its state. A marker ConfigMap
 * therefore depends on those objects. Pulumi removes the marker first, and the admission policy refuses that.
 */

/** The labels that the admission policies select. The Namespace needs them too, so that `kubectl delete` is refused. */
export const CLAIM_PROTECTION_LABELS = { [Label.guardsVolumeClaims]: "true" };

export interface ProtectedNamespace {
  readonly namespace: k8s.core.v1.Namespace;
  readonly namespaceName: pulumi.Input<string>;
  /** The objects that must stay in the namespace when its deletion is refused. */
  readonly contents: readonly pulumi.Resource[];
  readonly cluster: Cluster;
  /** Whether to install the shared admission policies. Pass false if another stack installs them. */
  readonly install?: boolean;
}

/**
 * Prevents the deletion of a namespace that holds volume claims, and returns its name. Pulumi deletes every resource
 * that uses this name before the check, so the stack's own claims do not block the deletion.
 */
export function protectClaims(
  name: string,
  { namespace, namespaceName, contents, cluster, install = true }: ProtectedNamespace,
  opts: pulumi.CustomResourceOptions & { parent: pulumi.ComponentResource },
): pulumi.Output<string> {
  if (rendersToFiles(opts.parent)) return after([namespace, ...contents], namespaceName);

  const child = `${name}-claim-guard`;
  const bindings = install ? createPolicies(child, cluster, opts.parent) : Promise.resolve([]);
  const dependsOn = bindings.then((created) => [...contents, ...created]);
  // The marker is a patch because removing a patch is an update, and mutating policies do not run on a deletion.
  const marker = new k8s.core.v1.ConfigMapPatch(
    child,
    {
      metadata: {
        name: CLAIM_GUARD,
        namespace: after([namespace], namespaceName),
        labels: CLAIM_PROTECTION_LABELS,
        annotations: forceFieldManager(CLAIM_GUARD),
      },
    },
    { ...opts, dependsOn },
  );
  return after([namespace, ...contents, marker], namespaceName);
}

/**
 * All namespaces share these policies, and no stack deletes them. When no binding uses a parameter kind, the API server
 * stops watching that kind until it restarts, so a later binding would not see new claims.
 */
async function createPolicies(
  name: string,
  cluster: Cluster,
  parent: pulumi.ComponentResource,
): Promise<pulumi.Resource[]> {
  const shared = { name: CLAIM_GUARD, fieldManager: CLAIM_GUARD, binding: BINDING_PER_CLAIM };
  const validating = createValidatingPolicy(name, { ...shared, spec: REFUSE_DELETION }, { parent });
  if (!(await hasMutatingPolicies(cluster, parent))) return [validating.binding];
  const mutating = createMutatingPolicy(name, { ...shared, spec: LIST_CLAIMS }, { parent });
  return [validating.binding, mutating.binding];
}
