import { RULES } from "../../../../policy-pack/rules";
import { DIGEST, object } from "../support/objects";
import { expectMarkedFindings } from "../support/marked-files";
import { assess } from "../support/rule-table";

const custom = (type) => `apiVersion: ${type.replace(" ", "\nkind: ")}\nmetadata: { name: a, namespace: kube-system }`;
const level = (name, more = "") =>
  `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: kube-system\n  labels:\n    pod-security.kubernetes.io/enforce: ${name}${more}\n---`;

test.each(
  Object.entries({
    "a privileged namespace does not excuse what a resource in it creates in another": `${level("privileged")}
${custom("example.com/v1 Bundle")}
spec:
  resources:
    - { apiVersion: v1, kind: Pod, metadata: { name: here }, spec: { hostPID: true, containers: [{ name: a, image: a }] } }
    - apiVersion: v1
      kind: Pod
      metadata: { name: there, namespace: shop }
      spec: { hostPID: true, containers: [{ name: a, image: a }] } <= pod-security spec.resources[1].spec.hostPID`,
    "a label that is a variable does not hide a namespace's level": `${level("baseline", '\n    ${KEY}: a <= not-inspected metadata.labels["${KEY}"]')}
${custom("v1 Pod")}
spec: { hostPID: true, containers: [{ name: a, image: a }] } <= pod-security spec.hostPID`,
    "a patch in an operator's resource": `${custom("example.com/v1 Agent")}
spec:
  image: agent:1
  patch: "- op: add\\n  path: /spec/template/spec/hostPID\\n  value: true" <= not-inspected spec.patch`,
    "a switch that is written as text": `${custom("example.com/v1 Agent")}
spec: { image: "agent:1", hostNetwork: "true" } <= not-inspected spec.hostNetwork`,
    "a pipeline from a registry": `${custom("tekton.dev/v1 PipelineRun")}
spec: { pipelineRef: { resolver: bundles } } <= not-inspected spec.pipelineRef`,
    "Hive's patches": `${custom("hive.openshift.io/v1 SyncSet")}
spec:
  patches:
    - apiVersion: policy/v1beta1 <= removed-api spec.patches[0].apiVersion
      kind: PodDisruptionBudget
      patch: "{}" <= not-inspected spec.patches[0].patch`,
    "what Kyverno generates without a version": `${custom("kyverno.io/v1 Policy")}
spec:
  rules:
    - generate: { kind: Pod, name: a, data: { spec: { hostPID: true } } } <= not-inspected spec.rules[0].generate.data`,
  }),
)("%s", (_, text) => expectMarkedFindings(text));

describe("an image that is a parameter", () => {
  const pinned = `registry.example.com/build@${DIGEST}`;
  const task = (params, image = "$(params.image)") =>
    object("tekton.dev/v1", "Task", { spec: { params, steps: [{ name: "a", image }] } });
  const workflow = (...given) =>
    object("argoproj.io/v1alpha1", "Workflow", {
      spec: {
        templates: [
          { steps: [given.map((parameter) => ({ arguments: { parameters: [{ name: "image", ...parameter }] } }))] },
          {
            inputs: { parameters: [{ name: "image", default: pinned }] },
            container: { image: "{{inputs.parameters.image}}" },
          },
        ],
      },
    });

  test.each([
    ["a pinned default", task([{ name: "image", default: pinned }]), []],
    ["a default that floats", task([{ name: "tag", default: "latest" }], "build:$(params.tag)"), ["fail"]],
    ["no default", task([{ name: "image" }]), ["undetermined"]],
    ["a default that no step overrides", workflow(), []],
    ["a default that a step overrides", workflow({ value: "other:latest" }), ["undetermined"]],
    ["a default that a step takes from elsewhere", workflow({ valueFrom: {} }), ["undetermined"]],
  ])("with %s", async (_, resource, verdicts) => {
    const { findings } = await assess(RULES, [resource], { profile: "regulated" });
    expect(findings.filter(({ rule }) => rule === "image-digest").map(({ verdict }) => verdict)).toEqual(verdicts);
  });
});
