import { parseQuantity } from "../../lib/kubernetes/quantity";

export type Resource = "cpu" | "memory";
type Amounts = Readonly<Partial<Record<Resource, string>>>;

export interface Resources {
  readonly requests?: Amounts;
  readonly limits?: Amounts;
}

export interface Metadata {
  readonly name: string;
  readonly uid: string;
  readonly generation?: number;
  readonly deletionTimestamp?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly ownerReferences?: readonly { readonly uid: string }[];
}

export interface Container {
  readonly name: string;
  readonly restartPolicy?: string;
  readonly resources?: Resources;
}

export interface ContainerStatus {
  readonly name: string;
  readonly ready: boolean;
  readonly restartCount: number;
  /** What the runtime really enforces. */
  readonly resources?: Resources;
}

/** The part of a live pod that a resize reads. */
export interface LivePod {
  readonly metadata: Metadata;
  readonly spec: { readonly containers: readonly Container[]; readonly initContainers?: readonly Container[] };
  readonly status: {
    readonly phase: string;
    readonly conditions?: readonly {
      readonly type: string;
      readonly reason?: string;
      readonly message?: string;
      readonly observedGeneration?: number;
    }[];
    readonly containerStatuses?: readonly ContainerStatus[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
  };
}

export interface Amount {
  readonly bound: keyof Resources;
  readonly resource: Resource;
  readonly quantity: string;
}

export function amountsOf(resources: Resources): Amount[] {
  return (["requests", "limits"] as const).flatMap((bound) =>
    (["cpu", "memory"] as const).flatMap((resource) => {
      const quantity = resources[bound]?.[resource];
      return quantity === undefined ? [] : [{ bound, resource, quantity }];
    }),
  );
}

/**
 * Returns the wanted amounts that `actual` does not have. It compares values, since Kubernetes may reformat a quantity.
 */
export function differences(wanted: Resources, actual: Resources = {}): Amount[] {
  const inThousandths = (quantity = "") => Math.ceil(1000 * (parseQuantity(quantity) ?? NaN) - 1e-6);
  return amountsOf(wanted).filter(
    ({ bound, resource, quantity }) => inThousandths(quantity) !== inThousandths(actual[bound]?.[resource]),
  );
}

/** The containers that run for the pod's whole life: the application's, then its sidecars. */
export function longRunningContainersOf({ spec }: LivePod): Container[] {
  return [...spec.containers, ...(spec.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === "Always")];
}

export function resourcesOf(pod: LivePod, container: string): Resources {
  return longRunningContainersOf(pod).find(({ name }) => name === container)?.resources ?? {};
}

export function statusOf({ status }: LivePod, container: string): ContainerStatus | undefined {
  return [...(status.containerStatuses ?? []), ...(status.initContainerStatuses ?? [])].find(
    ({ name }) => name === container,
  );
}
