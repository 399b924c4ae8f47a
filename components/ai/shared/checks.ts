import type * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { known, refuse, type Path } from "../../core/arguments/schema";
import type { NetworkPeerArgs } from "../../pod/network-args";
import type { WorkloadReferenceArgs } from "./args";

/** Refuses a caller that is listed twice, because only one of its grants could apply. */
export function refuseRepeatedCallers(
  { callers, namespace: ownNamespace }: { callers: WorkloadReferenceArgs[]; namespace: pulumi.Input<string> },
  context: z.RefinementCtx,
): void {
  const names = callers.map(
    ({ workload, namespace = ownNamespace }) =>
      known(workload) && known(namespace) && `${String(known(namespace))}/${String(known(workload))}`,
  );
  names.forEach((name, index) => {
    if (name && names.indexOf(name) < index)
      refuse(context, "duplicate", ["callers", index], `repeats ${name}: give it one entry`);
  });
}

/** Refuses each of `names` that is not a key of the map `declared`. The message calls that map `mapName`. */
export function requireKeysOf(
  names: readonly (readonly [name: string, path: Path])[],
  declared: object,
  mapName: string,
  context: z.RefinementCtx,
): void {
  for (const [name, path] of names) {
    if (Object.hasOwn(declared, name)) continue;
    refuse(
      context,
      "unknown-reference",
      path,
      `must be a key of ${mapName}, which has ${Object.keys(declared).join(", ") || "none"}`,
    );
  }
}

/** Refuses a CIDR with a prefix shorter than `minBits`, which would open far more than the intended peer. */
export function requireMinPrefixLength(
  peers: readonly NetworkPeerArgs[],
  minBits: number,
  key: string,
  context: z.RefinementCtx,
): void {
  peers.forEach(({ cidr }, index) => {
    if (Number(known(cidr)?.split("/")[1] ?? minBits) >= minBits) return;
    refuse(context, "unsafe", [key, index, "cidr"], `must be /${minBits} or narrower: name the addresses themselves`);
  });
}
