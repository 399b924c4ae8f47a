import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { dnsLabel, dnsSubdomain, oneOf } from "../checks/formats";
import { positiveQuantity } from "../checks/resources";
import { labelSelector } from "../checks/selectors";
import { each, evenZero, fields, gated, required } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isAbsent, isEmpty, isSet, textOr } from "../checks/values";

const ACCESS_MODES = ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany"];

export const accessModes = each(oneOf(...ACCESS_MODES, "ReadWriteOncePod"), (list, run) => {
  if (itemsOf(list).includes("ReadWriteOncePod") && ACCESS_MODES.some((mode) => itemsOf(list).includes(mode)))
    run.fail([], "ReadWriteOncePod cannot be combined with another access mode.", "Keep one of them.");
});

export const volumeMode = oneOf("Filesystem", "Block");

const source = fields(
  { name: required(), kind: required(), apiGroup: dnsSubdomain, namespace: dnsLabel },
  ({ apiGroup, kind }, run) => {
    if (isEmpty(apiGroup) && typeof kind === "string" && kind !== "" && kind !== "PersistentVolumeClaim")
      run.fail(["apiGroup"], "A source that is not a PersistentVolumeClaim needs its API group.", "Set apiGroup.");
  },
);

const sourcesFit: Relation = ({ dataSource, dataSourceRef }, run) => {
  // A claim loses a reference to another namespace while that gate is off, and a lone dataSource of an unknown kind.
  const isClaim = run.type.kind === "PersistentVolumeClaim";
  const isElsewhere = !isEmpty(child(dataSourceRef, "namespace"));
  if (isElsewhere && !run.context.isGateOn("CrossNamespaceVolumeDataSource")) return;
  if (isMap(dataSourceRef)) run.at("dataSourceRef", dataSourceRef, source);
  if (!isMap(dataSource)) return;
  const type = `${textOr(dataSource.apiGroup) ?? "?"}/${textOr(dataSource.kind) ?? "?"}`;
  const isKept = type === "/PersistentVolumeClaim" || type === "snapshot.storage.k8s.io/VolumeSnapshot";
  if (!isClaim || isKept || isSet(dataSourceRef)) run.at("dataSource", dataSource, source);
  if (!isMap(dataSourceRef)) return;
  const differs = ["apiGroup", "kind", "name"].some((key) => {
    const [one, other] = [textOr(dataSource[key]), textOr(dataSourceRef[key])];
    return one !== undefined && other !== undefined && one !== other;
  });
  if (differs || isSet(dataSourceRef.namespace))
    run.fail(["dataSource"], "This does not name the same object as dataSourceRef.", "Keep only dataSourceRef.");
};

const hasSize: Relation = ({ resources }, run) => {
  if (isAbsent(child(child(resources, "requests"), "storage")))
    run.fail(["resources", "requests", "storage"], "The claim has no size.", 'Give one, such as "10Gi".');
};

export const volumeClaimSpec: Check = fields(
  {
    accessModes: required(accessModes),
    selector: labelSelector,
    resources: fields({ requests: fields({ storage: evenZero(positiveQuantity) }) }),
    storageClassName: dnsSubdomain,
    volumeMode: evenZero(volumeMode),
    volumeAttributesClassName: gated("VolumeAttributesClass", dnsSubdomain),
  },
  hasSize,
  sourcesFit,
);
