import type { Field } from "../../../lib/util/field";
import { podsUsing } from "../../../lib/contracts/gpu/allocations";
import { Label } from "../../../lib/contracts/labels";
import { ClusterError, type ClusterClient } from "../../../lib/client/cluster-client";
import { fullVersionOf } from "../../../lib/client/discovery";
import { hasStatus } from "../../../lib/client/json-endpoint";
import { listAll } from "../../../lib/client/fields";
import { nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";

const DRA = "/apis/resource.k8s.io/v1";
const RBAC = "/apis/rbac.authorization.k8s.io/v1";
const ADMISSION = "/apis/admissionregistration.k8s.io/v1";

export type Snapshot = Awaited<ReturnType<typeof readSnapshot>>;

/** Reads every object that decides who holds, and who may claim, a GPU. */
export async function readSnapshot(client: ClusterClient) {
  const list = (path: string, query?: Record<string, string>) => listAll(client, path, query);
  const gpuPolicies = { labelSelector: Label.gpuAdmission };
  const classes = await list(`${DRA}/deviceclasses`).catch((error: unknown) => {
    if (!isNotServed(error)) throw error;
    throw new ClusterError(
      `The cluster "${client.context}" does not serve resource.k8s.io/v1, which takes Kubernetes 1.34.`,
    );
  });
  const [slices, claims, taintRules, nodes, namespaces, quotas, policies, policyBindings, roles, bindings] =
    await Promise.all([
      list(`${DRA}/resourceslices`),
      list(`${DRA}/resourceclaims`),
      readTaintRules(client),
      list("/api/v1/nodes"),
      list("/api/v1/namespaces"),
      list("/api/v1/resourcequotas"),
      list(`${ADMISSION}/validatingadmissionpolicies`, gpuPolicies),
      list(`${ADMISSION}/validatingadmissionpolicybindings`, gpuPolicies),
      Promise.all([list(`${RBAC}/clusterroles`), list(`${RBAC}/roles`)]),
      Promise.all([list(`${RBAC}/clusterrolebindings`), list(`${RBAC}/rolebindings`)]),
    ]);
  return {
    ...{ classes, slices, claims, taintRules, nodes, namespaces, quotas, policies, policyBindings },
    version: await fullVersionOf(client),
    roles: roles.flat(),
    bindings: bindings.flat(),
    podsOf: await readPods(client, claims),
  };
}

const isNotServed = (error: unknown) => hasStatus(error, 404);

/** Before Kubernetes 1.37, DeviceTaintRules are in an API version that a cluster may not serve. */
async function readTaintRules(client: ClusterClient): Promise<Field[]> {
  for (const version of ["v1", "v1beta2", "v1alpha3"]) {
    try {
      return await listAll(client, `/apis/resource.k8s.io/${version}/devicetaintrules`);
    } catch (error) {
      if (!isNotServed(error)) throw error;
    }
  }
  return [];
}

/** Reads pods only in the namespaces whose claims are in use. */
async function readPods(client: ClusterClient, claims: readonly Field[]): Promise<(claim: Field) => Field[]> {
  const pods = new Map<string, Field>();
  for (const namespace of new Set(claims.filter((claim) => podsUsing(claim).length > 0).map(namespaceOf))) {
    for (const pod of await listAll(client, `/api/v1/namespaces/${namespace}/pods`))
      pods.set(`${namespace}/${nameOf(pod)}`, pod);
  }
  return (claim) => podsUsing(claim).flatMap((name) => pods.get(`${namespaceOf(claim)}/${name}`) ?? []);
}
