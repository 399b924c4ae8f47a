import type { Field } from "../util/field";
import { isDnsSubdomain } from "./names";
import { roleOf, type Pod } from "./pods";
import type { Mount } from "./volume-mounts";

/** Whether the name is like `example.com/spiffe`: a domain of two or more labels, a slash and a name. */
export function isSignerName(name: string): boolean {
  const [domain = "", path = "", ...more] = name.split("/");
  return more.length === 0 && domain.includes(".") && isDnsSubdomain(domain) && isDnsSubdomain(path);
}

export function isReservedSigner(name: string): boolean {
  return /^(?:[^/]*\.)?kubernetes\.io\//.test(name);
}

/** One source of a projected volume. */
export interface Projection {
  readonly source: Field;
  readonly volume: Field;
}

/** A pod's projected sources of one type. */
export function projectionsOf({ spec }: Pod, type: "podCertificate" | "clusterTrustBundle"): Projection[] {
  const projections: Projection[] = [];
  for (const volume of spec.get("volumes").items())
    for (const one of volume.get("projected", "sources").items())
      if (one.get(type).isPresent) projections.push({ source: one.get(type), volume });
  return projections;
}

/**
 * The `subPath` fields through which a long-running container mounts one of these files. The kubelet renews a file by
 * swapping a symbolic link, and a `subPath` mount keeps the link's first target.
 */
export function subPathMountsOf(mounts: readonly Mount[], files: readonly string[]): Field[] {
  const holdsOne = (subPath: string) => {
    const folder = `${subPath.replace(/^(?:\.\/)+|\/+$/g, "")}/`;
    return folder !== "./" && files.some((file) => `${file}/`.startsWith(folder));
  };
  return mounts
    .filter(({ container }) => roleOf(container) !== "init")
    .flatMap(({ mount }) => [mount.get("subPath"), mount.get("subPathExpr")])
    .filter((field) => {
      const subPath = field.scalar();
      return subPath && (holdsOne(subPath) || (field.key === "subPathExpr" && subPath.includes("$(")));
    });
}
