import type { Field } from "../util/field";
import { Multimap } from "../util/multimap";
import { containersOf, type Pod } from "./pods";

export interface Mount {
  readonly container: Field;
  readonly mount: Field;
}

export type MountsOf = (volume: Field) => readonly Mount[];

/** Returns a look-up for a volume's mounts. The pod's containers are indexed on its first use. */
export function indexMounts(pod: Pod): MountsOf {
  let index: Multimap<Mount> | undefined;
  return (volume) => {
    const name = volume.get("name").scalar();
    if (!index) {
      index = new Multimap();
      for (const container of containersOf(pod))
        for (const mount of container.get("volumeMounts").items())
          index.add(mount.get("name").scalar() ?? "", { container, mount });
    }
    return name ? index.get(name) : [];
  };
}
