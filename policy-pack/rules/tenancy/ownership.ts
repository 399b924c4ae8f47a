import { Kind } from "../../../lib/kubernetes/kinds";
import { Label } from "../../../lib/contracts/labels";
import { anyKindOf, isSystemNamespace, nameOf } from "../../../lib/kubernetes/manifest";
import { SetMultimap } from "../../../lib/util/multimap";
import type { Outcome, Rule } from "../../engine/rule";

const REQUIRED = [Label.owner, Label.businessService, Label.criticality, Label.dataClassification];

export const ownership: Rule = {
  id: "ownership",
  docs: {
    summary: "Every namespace that the input creates says who owns it and what it is for.",
    why:
      "An upgrade's risk is assessed, and an incident is routed, by owner, business service, criticality and data " +
      `classification. Each Namespace in the input needs the labels ${REQUIRED.map((label) => `\`${label}\``).join(", ")}, ` +
      "on itself or from a patch. Kubernetes' own `kube-*` namespaces are exempt. Good practice.",
    fix: "Use `RegulatedNamespace`, which requires them, or add the labels.",
    dora: "Art. 8(1), (4) and (6); RTS Art. 4(2)(b)",
  },
  create(_settings, context) {
    const given = new SetMultimap<string>();

    function decide(namespace: string): Outcome {
      const missing = REQUIRED.filter((label) => !given.get(namespace).has(label));
      if (missing.length === 0) return undefined;
      return {
        severity: "practice",
        message: "The namespace does not say in full who answers for it and what it holds.",
        fix: `Add the labels ${missing.join(", ")}.`,
        value: missing,
      };
    }

    return {
      concerns: anyKindOf(Kind.Namespace),
      object(manifest) {
        const name = nameOf(manifest);
        if (name === undefined || isSystemNamespace(name)) return;
        const labels = manifest.root.get("metadata", "labels");
        for (const label of REQUIRED)
          if (labels.get(label).scalar() || labels.get(label).isUnknown) given.add(name, label);
        if (!labels.isPartial) context.defer(labels, decide.bind(undefined, name));
      },
    };
  },
};
