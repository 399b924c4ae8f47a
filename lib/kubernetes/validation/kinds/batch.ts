import { isMap } from "../../../util/field";
import { isCronSchedule, isTimeZone } from "../../cron";
import { isDnsLabel } from "../../names";
import { between, domainPrefixedPath, format, nonNegative, oneOf } from "../checks/formats";
import { has, isTrue, requiredIf, when } from "../checks/relations";
import { labelSelector, selectsTemplate } from "../checks/selectors";
import { evenZero, fields, gated, required, withSpec, type FieldRules } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isEmpty, isSet, numberOr, textOr, type Values } from "../checks/values";
import { podTemplate } from "../pod";
import { failurePolicy, isIndexed, limitsPerIndex, successPolicy } from "./job-policies";

const finishes: Relation = ({ template, podFailurePolicy }, run) => {
  const spec = child(template, "spec");
  const policy = textOr(child(spec, "restartPolicy"), "Always");
  const path = ["template", "spec", "restartPolicy"];
  if (isMap(spec) && policy === "Always")
    run.fail(path, "The pods of a Job cannot always restart, which is the default.", "Use Never or OnFailure.");
  if (policy === "OnFailure" && isSet(podFailurePolicy))
    run.fail(path, "With a podFailurePolicy, the pods must never restart.", "Use Never.");
};

const needsCompletions = requiredIf("completions", isIndexed);

function jobSpec(rules: FieldRules, ...relations: Relation[]): Check {
  return fields(
    {
      parallelism: nonNegative,
      completions: nonNegative,
      activeDeadlineSeconds: nonNegative,
      backoffLimit: nonNegative,
      ttlSecondsAfterFinished: nonNegative,
      completionMode: evenZero(oneOf("NonIndexed", "Indexed")),
      managedBy: evenZero(gated("JobManagedBy", domainPrefixedPath(63))),
      podReplacementPolicy: evenZero(gated("JobPodReplacementPolicy", oneOf("TerminatingOrFailed", "Failed"))),
      template: required(podTemplate),
      ...rules,
    },
    finishes,
    when(isIndexed, fields({ parallelism: between(0, 100_000) })),
    failurePolicy,
    gated("JobSuccessPolicy", successPolicy),
    gated("JobBackoffLimitPerIndex", limitsPerIndex),
    ...relations,
  );
}

const GENERATED_LABEL = /^(?:batch\.kubernetes\.io\/)?(job-name|controller-uid)$/;

/** The API server makes the selector from the Job's name and uid, and copies both to the pods' labels. */
const selectorIsGenerated: Relation = ({ selector, template }, run) => {
  const { metadata } = run.object;
  const name = child(metadata, "name");
  const fix = "Remove it, since the API server adds the selector and its labels.";
  const selected = child(selector, "matchLabels");
  if (isMap(selected) && Object.keys(selected).some((key) => isSet(selected[key]) && !GENERATED_LABEL.test(key)))
    run.fail(["selector"], "A Job can have its own selector only with manualSelector: true.", fix);
  const labels = child(child(template, "metadata"), "labels");
  for (const [key, value] of isMap(labels) ? Object.entries(labels) : []) {
    const type = GENERATED_LABEL.exec(key)?.[1];
    const own = type && textOr(child(metadata, type === "job-name" ? "name" : "uid"));
    if (typeof value === "string" && own !== undefined && value !== own && (own !== "" || name !== undefined))
      run.fail(["template", "metadata", "labels", key], "This label belongs to another Job.", fix);
  }
};

const isManual = isTrue("manualSelector");
const isAutomatic = { holds: (spec: Values) => isManual.holds(spec) === false, text: "" };

const nameFitsPods: Relation = ({ metadata, spec }, run) => {
  const name = child(metadata, "name");
  if (typeof name !== "string" || name === "" || !isMap(spec)) return;
  const completions = numberOr(spec.completions, 1);
  if (isAutomatic.holds(spec) && name.length > 63)
    run.fail(["metadata", "name"], "The name is too long to be a label of the pods.", "Use at most 63 characters.");
  else if (isIndexed.holds(spec) && completions > 0 && !isDnsLabel(`${name}-${completions - 1}`))
    run.fail(["metadata", "name"], "The name and an index do not make a host name.", "Shorten it, and use no dots.");
};

export const job = fields(
  {
    spec: required(
      jobSpec(
        { selector: labelSelector },
        // With neither number, both default to 1.
        when(has("parallelism"), needsCompletions),
        requiredIf("selector", isManual),
        when(isManual, selectsTemplate()),
        when(isAutomatic, selectorIsGenerated),
      ),
    ),
  },
  nameFitsPods,
);

const noSelector: Relation = ({ selector, manualSelector }, run) => {
  if (isMap(selector) || manualSelector === true) {
    const key = isEmpty(selector) ? "manualSelector" : "selector";
    run.fail([key], "The Jobs of a CronJob cannot have a selector of their own.", "Remove it.");
  }
};

const schedule = format(
  isCronSchedule,
  "a schedule that a CronJob takes",
  'Give five fields such as "0 2 * * *", with Sunday as 0, or a name such as "@daily". Put a time zone in timeZone.',
);

export const cronJob = withSpec({
  schedule: required(schedule),
  timeZone: evenZero(format(isTimeZone, "the name of a time zone", 'Write it like "Europe/Paris" or "Etc/UTC".')),
  concurrencyPolicy: oneOf("Allow", "Forbid", "Replace"),
  startingDeadlineSeconds: nonNegative,
  successfulJobsHistoryLimit: nonNegative,
  failedJobsHistoryLimit: nonNegative,
  jobTemplate: required(fields({ spec: required(jobSpec({}, needsCompletions, noSelector)) })),
});
