import type * as pulumi from "@pulumi/pulumi";
import type { Program } from "../../workloads/service-pod";
import type { Qdrant } from "./args";

/** What every function that creates a child of a QdrantCluster needs. */
export interface QdrantContext {
  readonly name: string;
  readonly store: Qdrant;
  /** The service qdrant-keeper, which runs beside each peer and in the Jobs. */
  readonly keeper: Program;
  readonly parent: pulumi.ComponentResource;
}

export const FIELD_MANAGER = "plimsoll-qdrant";

export const historyNameOf = (name: string) => `${name}-history`;
export const appliedSettingsNameOf = (name: string) => `${name}-ledger`;
export const peersServiceOf = (name: string) => `${name}-peers`;
