// The values that a baseline records for findings about volumes.
import { Field, isMap, UNKNOWN } from "../../../lib/util/field";
import { originalOf } from "../../../lib/util/written-value";
import type { Pod } from "../../../lib/kubernetes/pods";
import { indexMounts } from "../../../lib/kubernetes/volume-mounts";
import { pick } from "../../engine/finding-value";

/** The value of a hostPath volume is its path, and how each container mounts it. */
export function hostPathValues(pod: Pod): (volume: Field) => unknown {
  // Use a separate root, so that an unknown value that only the baseline needs is not reported as undetermined.
  const spec = Field.root(originalOf(pod.spec.raw));
  const mountsOf = indexMounts({ ...pod, spec });
  return (given) => {
    const volume = spec.embed(originalOf(given.raw));
    const mounts = mountsOf(volume).map(({ container, mount }) => ({
      container: container.get("name").raw,
      readOnly: mount.get("readOnly").raw || undefined,
      part: pick(mount, ["subPath", "subPathExpr"]),
      propagation: mount.get("mountPropagation").raw === "None" ? undefined : mount.get("mountPropagation").raw,
    }));
    return spec.hasUnknownsRead ? UNKNOWN : { source: pick(volume.get("hostPath"), ["path", "type"]), mounts };
  };
}

/** The keys that give a volume's location. Other options are left out because they may hold passwords. */
const LOCATION = [
  ...["server", "path", "monitors", "image", "endpoints", "driver", "registry", "volume", "gateway", "system"],
  ...["targetPortal", "portals", "iqn", "lun", "targetWWNs", "wwids", "datasetName", "datasetUUID", "shareName"],
  ...["volumeID", "volumeName", "volumePath", "pdName", "pdID", "diskName", "diskURI", "revision", "directory"],
];

export function volumeSourceValue(source: Field): unknown {
  if (!isMap(source.raw)) return source.raw;
  const { repository, readOnly, pool } = source.raw;
  return {
    location: pick(source, LOCATION),
    // A URL's user and query may hold a token.
    repository: typeof repository === "string" ? repository.replace(/^.*@|\?.*/gs, "") : repository,
    readOnly: readOnly || undefined,
    pool: pool === "rbd" ? undefined : pool,
  };
}
