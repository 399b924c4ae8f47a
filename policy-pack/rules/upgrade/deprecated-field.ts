import { ambiguityOf } from "../../../lib/kubernetes/addresses";
import {
  ADDRESS_FIELDS,
  DEPRECATED_ANNOTATIONS,
  DEPRECATED_NODE_LABELS,
  EXTERNAL_IPS,
  POD_ADDRESS_FIELDS,
  PREFER_CLOSE,
  type Deprecation,
} from "../../../lib/kubernetes/releases/deprecated-fields";
import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import { FieldIndex } from "../../../lib/util/field-index";
import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { isKind } from "../../../lib/kubernetes/manifest";
import { formatMinor } from "../../../lib/kubernetes/version";
import type { Rule } from "../../engine/rule";

const indexOf = (paths: readonly string[]) => new FieldIndex(paths.map((path) => ({ path })));

const ADDRESSES = new Map(Object.entries(ADDRESS_FIELDS).map(([kind, paths]) => [kind, indexOf(paths)]));
const POD_ADDRESSES = indexOf(POD_ADDRESS_FIELDS);

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const NODE_LABEL_USES = indexOf([
  "topologySpreadConstraints[].topologyKey",
  `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[].matchExpressions[].key`,
  `affinity.nodeAffinity.${PREFERRED}[].preference.matchExpressions[].key`,
  `affinity.podAffinity|podAntiAffinity.${REQUIRED}[].topologyKey`,
  `affinity.podAffinity|podAntiAffinity.${PREFERRED}[].podAffinityTerm.topologyKey`,
]);

export const deprecatedField: Rule = {
  id: "deprecated-field",
  docs: {
    summary: "No object uses a field, annotation, node label or form of address that the target deprecates or refuses.",
    why:
      "These outlive their API version, so a check of apiVersions misses them. Good practice: a Service's " +
      "`externalIPs` and `PreferClose`, the AppArmor, seccomp and topology annotations, and the beta node labels. " +
      "Mandatory from 1.36: an address with a leading zero, or a subnet with host bits such as `192.168.0.5/24`, which " +
      "the API server refuses in any new Service, NetworkPolicy or pod.",
    fix: "Use the replacement that the finding names. Write a subnet as `192.168.0.0/24`, or one host as `192.168.0.5/32`.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 8(2)(a)(iii) and 10(4)",
  },
  create({ target, cluster }, context) {
    const addressesAreStrict = FEATURE_GATES.isEnabled("StrictIPCIDRValidation", target, cluster.featureGates);

    function reportDeprecation(field: Field, what: string, deprecation: Deprecation | undefined): void {
      if (!deprecation || deprecation.since > target) return;
      const { since, consequence, instead } = deprecation;
      const message = `${what} is deprecated since ${formatMinor(since)}${consequence ? `, and ${consequence}` : ""}.`;
      context.report(field, { severity: "practice", message, fix: `Use ${instead}.` });
    }

    function checkAnnotations(metadata: Field, kind: string): void {
      const known = Object.hasOwn(DEPRECATED_ANNOTATIONS, kind) ? DEPRECATED_ANNOTATIONS[kind] : undefined;
      for (const annotation of known ? metadata.get("annotations").entries() : []) {
        const key = String(annotation.key);
        const [, deprecation] =
          Object.entries(known ?? {}).find(([name]) => (name.endsWith("/") ? key.startsWith(name) : key === name)) ??
          [];
        reportDeprecation(annotation, "This annotation", deprecation);
      }
    }

    function checkNodeLabel(field: Field, label = field.text() ?? ""): boolean {
      const deprecation = DEPRECATED_NODE_LABELS.get(label);
      if (deprecation) reportDeprecation(field, `The node label ${label}`, deprecation);
      return true;
    }

    function checkAddress(field: Field): boolean {
      const ambiguity = addressesAreStrict ? ambiguityOf(field.text() ?? "") : undefined;
      if (ambiguity !== undefined) {
        context.report(field, {
          severity: "breaking",
          message: `This address has ${ambiguity}. From 1.36 the API server refuses it in a new object.`,
          fix: "Write it in its plain form, such as 192.168.0.5, 192.168.0.5/32 or 192.168.0.0/24.",
        });
      }
      return true;
    }

    return {
      concerns: ({ group, kind }) => group === "" || ADDRESSES.has(`${group}/${kind}`),
      object(manifest) {
        const { root, group, kind } = manifest;
        ADDRESSES.get(`${group}/${kind}`)?.walk(root, checkAddress);
        if (group === "" && kind !== "Pod") checkAnnotations(root.get("metadata"), kind);
        if (!isKind(manifest, Kind.Service)) return;
        const externalIPs = root.get("spec", "externalIPs");
        const distribution = root.get("spec", "trafficDistribution");
        if (externalIPs.items().length > 0) reportDeprecation(externalIPs, "A Service's externalIPs", EXTERNAL_IPS);
        if (distribution.text() === "PreferClose") reportDeprecation(distribution, "PreferClose", PREFER_CLOSE);
      },
      pod({ metadata, spec }) {
        checkAnnotations(metadata, "Pod");
        for (const selector of spec.get("nodeSelector").entries()) checkNodeLabel(selector, String(selector.key));
        NODE_LABEL_USES.walk(spec, (field) => checkNodeLabel(field));
        POD_ADDRESSES.walk(spec, checkAddress);
      },
    };
  },
};
