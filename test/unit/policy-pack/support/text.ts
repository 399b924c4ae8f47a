import { subjectsInText } from "../../../../policy-pack/inputs/files/text-subjects";
import { RULES } from "../../../../policy-pack/rules";
import { assess } from "./rule-table";

/** Runs every rule on YAML text, and also returns the errors in it. */
export async function assessText(text, origin = {}, settings = {}) {
  const items = [...subjectsInText(text, origin)];
  const subjects = items.filter((item) => item.identity).map((item) => ({ $subject: () => item }));
  return { ...(await assess(RULES, subjects, settings)), errors: items.filter((item) => !item.identity) };
}
