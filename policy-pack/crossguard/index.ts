import { PolicyPack } from "@pulumi/policy";
import { CannotRun } from "../cannot-run";
import { Guard, refusal } from "./guard";
import { readOperation } from "./operation";

function start() {
  try {
    return new Guard(readOperation());
  } catch (error) {
    // A pack that fails to load shows only a stack trace. One that refuses shows the cause and the fix.
    if (error instanceof CannotRun) return refusal(error.message);
    throw error;
  }
}

const guard = start();

// Two policies serve all the rules, because CrossGuard decodes every resource again for each policy.
new PolicyPack("plimsoll", {
  enforcementLevel: "mandatory",
  policies: [
    {
      name: "resources",
      description: "Judges each resource before it is created.",
      validateResource: (resource, report) => guard.judgeResource(resource, report),
    },
    {
      name: "stack",
      description: "Judges what depends on several resources, and states the coverage.",
      validateStack: (_stack, report) => guard.judgeStack(report),
    },
  ],
});
