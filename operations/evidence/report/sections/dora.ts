import type { Change } from "../../record/change";
import type { Messages } from "../english";
import type { Html } from "../html";
import { badge, note, section, table } from "../elements";
import { approvalOf } from "./verdict";

/** The articles of DORA and of the RTS, and whether a change has evidence for them. Undefined means "not needed". */
type Control = readonly [dora: string, rts: string, isPresent: (change: Change) => boolean | undefined];

/** Every signed plan has this evidence. */
const inEveryPlan = () => true;

/** A file that is damaged, or in which a test failed, is a risk of the kind `tests`. */
const hasPassedTests = ({ plan: { content } }: Change) =>
  content.tests.some(({ results }) => results && results.passed > 0) &&
  !content.risks.some(({ kind }) => kind === "tests");

const CONTROLS: Readonly<Record<keyof Messages["controls"], Control>> = {
  change: ["9(4)(e)", "17(1)(a), (c), (d)", inEveryPlan],
  approval: ["9(4)(e)", "17(1)(b)", (change) => approvalOf(change) !== undefined],
  rollback: ["9(4)(e)", "17(1)(e), 8(2)(c)(iii)", inEveryPlan],
  emergency: ["9(4)(e)", "17(1)(f), (g)", ({ emergency, awaitsReview }) => emergency && !awaitsReview],
  risk: ["8(3)", "17(1)(h)", inEveryPlan],
  tests: ["9(4)(f)", "10(4)", hasPassedTests],
  verification: ["9(4)(e)", "17(1)(a)", ({ status }) => status === "verified"],
  exceptions: [
    "–",
    "2(2)(c)(ii), 3(d)(iii), (iv)",
    ({ plan }) => plan.content.assessment.exceptions.length > 0 || undefined,
  ],
  inventory: ["8(1), (4), (6)", "4(2)(b)", ({ plan }) => plan.content.inventory !== undefined],
  logs: ["10(1), (3)", "12(2)(a), (c)(iii), (d)", inEveryPlan],
};

export function doraSection(change: Change, messages: Messages): Html {
  const rows = Object.entries(CONTROLS).map(([control, [dora, rts, isPresent]]) => {
    const present = isPresent(change);
    const status =
      present === undefined
        ? badge("plain", messages.evidence.unneeded)
        : present
          ? badge("good", messages.evidence.present)
          : badge("warning", messages.evidence.absent);
    return [messages.controls[control as keyof typeof CONTROLS], dora, rts, status];
  });
  return section("dora", messages.dora, note(messages.doraNote), table("dora", messages.doraColumns, rows));
}
