import { UNKNOWN } from "../../../../../lib/util/field";
import { ownership } from "../../../../../policy-pack/rules/tenancy/ownership";
import { deployment, namespace } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const owner = { "plimsoll/owner": "risk-engineering", "plimsoll/business-service": "market-risk" };
const purpose = { "plimsoll/criticality": "critical", "plimsoll/data-classification": "confidential" };

ruleTable(ownership, {
  passing: {
    "all four labels": { given: namespace({ ...owner, ...purpose }) },
    "labels that a patch completes": { given: [namespace(owner), patch(namespace(purpose))] },
    "a namespace that another stack owns": { given: [deployment(), patch(namespace())] },
    "kube-system": { given: namespace({}, "kube-system") },
  },
  failing: {
    "missing labels": {
      given: namespace(owner),
      finds: advisory("metadata.labels", { fix: "labels plimsoll/criticality, plimsoll/data-classification." }),
    },
    "an empty label under the regulated profile": {
      given: namespace({ ...owner, ...purpose, "plimsoll/owner": "" }),
      settings: { profile: "regulated" },
      finds: mandatory("metadata.labels", { fix: "labels plimsoll/owner." }),
    },
    "an unknown owner": {
      given: namespace({ ...owner, ...purpose, "plimsoll/owner": UNKNOWN }),
      finds: undetermined('metadata.labels["plimsoll/owner"]'),
    },
  },
});
