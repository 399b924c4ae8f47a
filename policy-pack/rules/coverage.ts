import { COVERAGE } from "../engine/finding";
import type { Rule } from "../engine/rule";

/** The documentation for findings about input that no rule could inspect. The engine reports those itself. */
export const coverage: Pick<Rule, "id" | "docs"> = {
  id: COVERAGE,
  docs: {
    summary: "Everything in the input could be looked at.",
    why:
      "This is no rule, but the id under which a report lists what no rule could see: a file or an embedded document " +
      "that cannot be parsed, a Helm release that cannot be rendered, a resource that the cluster would not list, " +
      "a template in a language that Plimsoll cannot render, a custom resource that deploys or configures something unread, " +
      "or a script or chart that is not known yet. It blocks under the profile `regulated`, except for what is " +
      "unknown at preview, which `pulumi up` judges before it is created.",
    fix: "Make it readable, as the finding says. Or check it by other means, and record an exception for `coverage`.",
    dora: "Art. 8(1) and 9(4)(e); RTS Art. 17(1)(a)",
  },
};
