import { isMap, textOf } from "../../../lib/util/field";
import { plural } from "../../../lib/util/wording";
import { notInspectedSubject, type Subject } from "../../engine/subject";

/** Notices the Helm releases that a cluster's objects belong to, and whose records were not among those objects. */
export class UnreadReleases {
  private readonly installed = new Set<string>();
  private readonly read = new Set<string>();

  add({ metadata }: Record<string, unknown>): void {
    if (!isMap(metadata)) return;
    const { annotations, labels, namespace } = metadata;
    if (isMap(labels) && labels.owner === "helm") this.read.add(`${textOf(namespace)}/${textOf(labels.name)}`);
    if (!isMap(annotations) || annotations["meta.helm.sh/release-name"] === undefined) return;
    const [where, name] = ["namespace", "name"].map((key) => textOf(annotations[`meta.helm.sh/release-${key}`]));
    this.installed.add(`${where ?? ""}/${name ?? ""}`);
  }

  /** One subject that states the gap, or none if there is no gap. */
  subjects(): Subject[] {
    const count = [...this.installed].filter((release) => !this.read.has(release)).length;
    if (count === 0) return [];
    const reason = `Helm keeps ${plural(count, "release")} in Secrets, which were not read. A removed API in a stored release makes \`helm upgrade\` fail.`;
    const fix = "Pass --helm-releases, or set helm.readReleases in plimsoll.yaml, as a user who may list Secrets.";
    return [notInspectedSubject({ kind: "Secret" }, { reason, fix })];
  }
}
