import { CHECKS } from "../../../../lib/contracts/upgrade-checks";
import type { Change } from "../../record/change";
import type { Messages } from "../english";
import type { Html } from "../html";
import { firstItems } from "../language";
import { aside, badge, english, note, quoted, section, table } from "../elements";

const TONES = { pass: "good", fail: "bad", undetermined: "warning", waived: "plain" } as const;
const FAULTS_SHOWN = 10;

export function verificationSection({ plan, lastAttempt }: Change, messages: Messages): Html {
  const checks = lastAttempt?.verification?.content.checks;
  const rows = CHECKS.map((check) => {
    const { tolerate = 0, waived } = plan.content.rollback.criteria[check] ?? {};
    const seen = checks?.find((one) => one.check === check);
    const result = seen?.result ?? (waived === undefined ? "undetermined" : "waived");
    const details = seen && [
      messages.examined(seen.examined, seen.failing.length, seen.unseen.length),
      aside(seen.obstacle && english(seen.obstacle)),
      firstItems([...seen.failing.map(english), ...seen.unseen.map((name) => `${name}: ?`)], FAULTS_SHOWN, messages),
    ];
    return [
      messages.checks[check],
      badge(TONES[result], messages.results[result]),
      waived === undefined ? [details, aside(tolerate > 0 && messages.tolerates(tolerate))] : quoted(waived),
    ];
  });
  return section(
    "verification",
    messages.verification,
    !checks && note(messages.noVerification),
    table("checks", messages.checkColumns, rows),
  );
}
