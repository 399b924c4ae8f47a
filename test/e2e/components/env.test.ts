import { minimalContainer } from "../../unit/components/support/examples";
import { checkout, pulumiProject } from "../../support";

/** In Pulumi YAML, whose maps reach the plugin with no order. */
function projectWith(env: object) {
  const container = { ...minimalContainer, env, secretEnv: { WORD: "word" } };
  const resources = {
    zone: { type: "kubernetes:core/v1:ConfigMap", properties: { metadata: { namespace: "payments" } } },
    api: { type: "plimsoll:HardenedWorkload", properties: { namespace: "payments", container } },
  };
  const plugins = { providers: [{ name: "plimsoll", path: checkout }] };
  const program = { name: "test", runtime: "yaml", plugins, resources };
  return pulumiProject({ files: { "Pulumi.yaml": JSON.stringify(program) }, env: { PULUMI_EXPERIMENTAL: "true" } });
}

test("a variable follows those that it names", async () => {
  const project = await projectWith({ ADDRESS: "$(WORD)@$(HOST)", HOST: "${zone.metadata.name}.$(ZONE)", ZONE: "eu" });
  expect(await project.up()).toSucceed();
  const [{ env }] = project.rendered().find(({ kind }) => kind === "Deployment").spec.template.spec.containers;
  expect(env.map(({ name }) => name)).toEqual(["WORD", "ZONE", "HOST", "ADDRESS"]);
});

test("a saved plan holds when one variable is empty and another is unknown at preview", async () => {
  const project = await projectWith({ EMPTY: "", ZONE: "${zone.id}" });
  expect(await project.preview("--save-plan=plan.json")).toSucceed();
  expect(await project.up("--skip-preview", "--plan=plan.json")).toSucceed();
  const [{ env }] = project.rendered().find(({ kind }) => kind === "Deployment").spec.template.spec.containers;
  expect(env).toContainEqual({ name: "EMPTY" });
});

test("a secret in env is refused before it is written anywhere", async () => {
  const project = await projectWith({ MODE: "on", PASSWORD: { "fn::secret": "hunter2" } });
  const { exitCode, output } = await project.up("--skip-preview");
  expect(output).toContain("container.env.PASSWORD is a secret");
  expect(exitCode).not.toBe(0);
  expect(output + JSON.stringify(project.rendered())).not.toContain("hunter2");
});
