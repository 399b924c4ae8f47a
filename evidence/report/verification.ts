import { CHECKS } from "../../kubernetes/upgrade-checks";
import type { Change } from "../change";
import type { Words } from "./english";
import type { Html } from "./html";
import { firstOf } from "./language";
import { aside, badge, english, note, quoted, section, table } from "./parts";

const TONES = { pass: "good", fail: "bad", undetermined: "warning", waived: "plain" } as const;
const FAULTS_SHOWN = 10;

export function verificationOf({ plan, lastAttempt }: Change, words: Words): Html {
  const checks = lastAttempt?.verification?.content.checks;
  const rows = CHECKS.map((check) => {
    const { tolerate = 0, waived } = plan.content.rollback.criteria[check] ?? {};
    const seen = checks?.find((one) => one.check === check);
    const result = seen?.result ?? (waived === undefined ? "undetermined" : "waived");
    const details = seen && [
      words.examined(seen.examined, seen.failing.length, seen.unseen.length),
      aside(seen.obstacle && english(seen.obstacle)),
      firstOf([...seen.failing.map(english), ...seen.unseen.map((name) => `${name}: ?`)], FAULTS_SHOWN, words),
    ];
    return [
      words.checks[check],
      badge(TONES[result], words.results[result]),
      waived === undefined ? [details, aside(tolerate > 0 && words.tolerates(tolerate))] : quoted(waived),
    ];
  });
  return section(
    "verification",
    words.verification,
    !checks && note(words.noVerification),
    table("checks", words.checkColumns, rows),
  );
}
