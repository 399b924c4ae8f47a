import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { flawless, oldBudget } from "../../cli/support";
import { folderWith, toYaml } from "../../support/folder";
import { operate, resource, secret } from "../support/engine";
import { kubeletConfig, object } from "../support/objects";

const scratch = folderWith({});
beforeAll(() => jest.spyOn(jest.requireActual("node:os"), "tmpdir").mockReturnValue(scratch));

/** All that a preview gives out: its messages, its assessment and its notes. */
async function previewOf(one) {
  const assessmentFile = join(scratch, "assessment.json");
  const messages = (await operate([one], { assessmentFile })).flat().map(({ message }) => message);
  const files = readdirSync(scratch)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readFileSync(join(scratch, name), "utf8"));
  return { ...JSON.parse(readFileSync(assessmentFile, "utf8")), everything: [...messages, ...files].join("\n") };
}

const budgetWith = (metadata) => resource({ ...oldBudget(), metadata });
const overriding = toYaml(kubeletConfig({ failCgroupV1: false }));
const onHost = (create) => resource({ create: secret(create) }, "command:remote:Command");

test.each([
  ["a name", budgetWith({ name: secret("hunter2"), namespace: "risk" }), { name: "[secret]", namespace: "risk" }],
  ["a namespace", budgetWith({ name: "a", namespace: secret("hunter2") }), { name: "a", namespace: "[secret]" }],
  ["the start of a name", budgetWith({ generateName: secret("hunter2-") }), { name: "[secret]" }],
  ["all the metadata", budgetWith(secret({ name: "hunter2", namespace: "hunter2" })), { name: "[secret]" }],
  [
    "the provider's default namespace",
    {
      ...budgetWith({ name: "a", namespace: "hunter2" }),
      provider: { urn: "p", props: { namespace: secret("hunter2") } },
    },
    { name: "a", namespace: "[secret]" },
  ],
  [
    "a key",
    resource(object("v1", "ConfigMap", { data: secret({ "hunter2.yaml": overriding }) })),
    { path: 'data["[secret]"].failCgroupV1' },
  ],
  [
    "a key that leads to a custom resource's pod",
    resource(
      object("example.com/v1", "Fleet", {
        spec: {
          groups: secret({
            hunter2: { template: { spec: { hostPID: true, containers: [{ name: "a", image: "a" }] } } },
          }),
        },
      }),
    ),
    { path: expect.stringMatching(/^spec\.groups\["\[secret\]"\]\.template\.spec\./) },
  ],
  [
    "an unknown field",
    resource(object("v1", "PersistentVolumeClaim", { status: secret({ hunter2: 1 }) })),
    { path: 'status["[secret]"]' },
  ],
  [
    "a misspelt gate in a script",
    onHost("kubelet --feature-gates=hunter2=true"),
    { message: expect.stringContaining("no feature gate [secret]") },
  ],
  [
    "a misspelt gate in a file",
    resource(
      object("v1", "ConfigMap", {
        data: { kubelet: secret(toYaml(kubeletConfig({ featureGates: { hunter2: true } }))) },
      }),
    ),
    { path: 'data.kubelet.featureGates["[secret]"]' },
  ],
  [
    "a file that is not valid YAML",
    resource(object("v1", "ConfigMap", { data: { kubelet: secret(`${overriding}token: *hunter2\n`) } })),
    { verdict: "not-inspected" },
  ],
])("a secret that is %s is not shown, and its object is still checked", async (_what, one, finding) => {
  const { findings, everything } = await previewOf(one);
  expect(everything).not.toContain("hunter2");
  expect(findings).toContainEqual(expect.objectContaining(finding));
});

test("a finding in a secret part reads as any other", async () => {
  const plain = flawless({ hostPID: true, hostUsers: true, serviceAccountName: "baseline" });
  const { findings } = await previewOf(resource({ ...plain, spec: secret(plain.spec) }));
  expect(findings).toEqual((await previewOf(resource(plain))).findings);
  expect(findings).toContainEqual(expect.objectContaining({ rule: "pod-security", name: "api" }));
});

test("a name cannot command a CI system through the pack's messages", async () => {
  const hostile = "a##[error]\u202e<{%reset%}>\n::error::b";
  const { everything } = await previewOf(resource(object("v1", "ConfigMap", { data: { [hostile]: overriding } })));
  expect(everything.split("\n")[0]).toMatch(/^\[cgroup-v1\] data\["a#\uFFFD\[error\]\uFFFD\uFFFD\{%/);
});

test("an invalid object's path keeps Kubernetes' own field names inside a secret", async () => {
  const containers = secret([{ name: "app", image: "app:1", readinessProbe: { exec: { hunter2: 1 } } }]);
  const { findings, everything } = await previewOf(resource(object("v1", "Pod", { spec: { containers } })));
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "invalid-object", path: 'spec.containers[0].readinessProbe.exec["[secret]"]' }),
  );
  expect(everything).not.toContain("hunter2");
});
