import { getVersion } from "@pulumi/kubernetes/utilities";
import * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../core/cluster";
import { packageFile } from "../../lib/util/package-file";

const SERVED_SINCE = 36;
const KIND = "admissionregistration.k8s.io/v1/MutatingAdmissionPolicy";

interface RenderedChart {
  readonly result?: readonly { readonly data?: { readonly served?: string } }[];
}

/** Cached by provider. The engine connection is the key of the default provider, since one process may run several stacks. */
const kindIsMissing = new WeakMap<object, Promise<boolean>>();

/** This also asks the cluster, because a program that states no version may run on a cluster older than the default. */
export async function hasMutatingPolicies(cluster: Cluster, parent: pulumi.ComponentResource): Promise<boolean> {
  if (cluster.minor < SERVED_SINCE) return false;
  const key = parent.getProvider("kubernetes:core/v1:Namespace") ?? pulumi.runtime.getMonitor() ?? parent;
  if (!kindIsMissing.has(key)) kindIsMissing.set(key, clusterLacksKind(parent));
  return !(await kindIsMissing.get(key));
}

/** The provider exposes API discovery only to Helm charts, so this renders one. Returns false if it gets no answer. */
async function clusterLacksKind(parent: pulumi.Resource): Promise<boolean> {
  const chart = { path: packageFile("components/tenancy/served-kind"), release_name: "ask", values: { kind: KIND } };
  const rendered = await pulumi.runtime
    .invoke("kubernetes:helm:template", { jsonOpts: JSON.stringify(chart) }, { parent, version: getVersion() })
    .then((answer) => answer as RenderedChart | undefined)
    .catch(
      (error: unknown) => void pulumi.log.debug(`The cluster was not asked for ${KIND}: ${String(error)}`, parent),
    );
  return rendered?.result?.[0]?.data?.served === "false";
}
