import { Kind } from "../../../lib/kubernetes/kinds";
import type { Adapter } from "./adapter";
import { CLUSTER_API_ADAPTERS } from "./cluster-api";
import { addEksNodeConfig } from "./eks";
import { addKindPatches } from "./kind";

/** The kinds that configure nodes or a control plane. */
export const NODE_ADAPTERS: readonly Adapter[] = [
  ...CLUSTER_API_ADAPTERS,
  { ...Kind.KindCluster, read: (contents, { root }) => addKindPatches(contents, root) },
  { ...Kind.EksNodeConfig, read: (contents, { root }) => addEksNodeConfig(contents, root) },
];
