import { randomUUID } from "node:crypto";
import { PolicyRun } from "../../../../policy-pack/crossguard/policy-run";
import { defaultSettings } from "../../../../policy-pack/engine/settings";

export { unknownStringValue as unknown } from "@pulumi/policy/proxy";

export const secret = (value) => ({ "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", value });

/** A resource as the engine sends it. */
export function resource(props, type = `kubernetes:${props.apiVersion}:${props.kind}`, kubeconfig = "one") {
  const name = typeof props.metadata?.name === "string" ? props.metadata.name : "it";
  const provider = { urn: `provider ${kubeconfig}`, props: { kubeconfig: kubeconfig.split("/")[0] } };
  return { type, name, urn: `urn:pulumi:prod::risk::${type}::${name}`, props, opts: {}, provider };
}

/** The violations that come with each resource and, last, with the stack. */
export async function operate(resources, options = {}) {
  const { isPreview = true, stackId = randomUUID(), engine = "one", folder, assessmentFile, ...settings } = options;
  const run = { isPreview, stackId, engine, folder, assessmentFile, sources: [] };
  const policyRun = new PolicyRun({ ...run, settings: { ...defaultSettings(), ...settings } });
  const steps = [
    ...resources.map((one) => (report) => policyRun.analyzeResource(one, report)),
    (report) => policyRun.analyzeStack(report),
  ];
  const violations = [];
  for (const step of steps) {
    violations.push([]);
    await step((violation) => violations.at(-1).push(violation));
  }
  return violations;
}

export const blocking = (violations) =>
  violations.map((step) =>
    step.filter(({ enforcementLevel }) => enforcementLevel === "mandatory").map(({ name }) => name),
  );
