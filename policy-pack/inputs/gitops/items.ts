import { atLine } from "../../../lib/util/field";
import { WRITTEN_AS } from "../../engine/finding";
import type { Item } from "../input-error";
import type { Placed } from "./deployment";

/** The subject for an object as it is deployed. A GitOps object passes only if all that it deploys was read. */
export function* itemsOf({ object, deployment }: Placed): Generator<Item> {
  const { value, position = atLine(1), writtenAs, shownAs } = object;
  for (const item of object.read([{ value, position }])) {
    if (!("identity" in item)) {
      yield item;
      continue;
    }
    const { identity, root, contents } = item;
    const [manifest] = contents.manifests;
    if (deployment && manifest) {
      contents.markUnderstood(manifest);
      const { secrets } = deployment.run;
      for (const { reason, fix, isAboutValues } of deployment.gaps)
        if (!(isAboutValues && deployment.lacksChart))
          contents.unreadable.push({ field: root, reason: secrets.hide(reason), fix: secrets.hide(fix) });
    }
    const shown = shownAs && { name: shownAs.name, namespace: shownAs.namespace || undefined };
    yield writtenAs ? { ...item, identity: { ...identity, [WRITTEN_AS]: writtenAs, ...shown } } : item;
  }
}
