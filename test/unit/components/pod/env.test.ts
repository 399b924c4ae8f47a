import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../../../components/core/arguments/parse";
import { container } from "../../../../components/pod/container-args";
import { volume } from "../../../../components/pod/volume";
import { AgentRuntime, HardenedWorkload, OllamaServer, VllmServer } from "../../../../index";
import { minimalAgent, minimalOllama, minimalVllm } from "../support/ai-examples";
import { minimalContainer, minimalWorkload } from "../support/examples";
import { deploy, faultsOf, unknown, UNKNOWN, valueOf } from "../support/mocks";

const workloadWith = (given) =>
  new HardenedWorkload("it", { ...minimalWorkload, container: { ...minimalContainer, ...given } });
const namesIn = ({ env }) => env.map(({ name }) => name);
const podOf = async (program, options = {}) => (await deploy(program, options)).one("Deployment").spec.template.spec;
const orderOf = async (given) => namesIn((await podOf(() => workloadWith(given))).containers[0]);

describe.each([
  ["plain", (value) => value],
  ["an Output", (value) => pulumi.output(value)],
  ["a Promise", (value) => Promise.resolve(value)],
])("a value that is %s", (_, wrap) => {
  it("follows the variables that it names, through a chain and from Secrets", async () => {
    const env = { ADDRESS: wrap("$(USER):$(WORD)@$(HOST)"), HOST: wrap("db.$(ZONE)"), MODE: "on", ZONE: "eu" };
    const secrets = { secretEnv: { WORD: "$(ADDRESS)" }, envFromSecrets: { USER: { secret: "db", key: "user" } } };
    expect(await orderOf({ env, ...secrets })).toEqual(["WORD", "USER", "ZONE", "HOST", "ADDRESS", "MODE"]);
  });

  it("stays sorted if it names none that is set", async () => {
    expect(await orderOf({ env: { Z: "1", B: wrap("$$(Z)"), A: wrap("$(date)") } })).toEqual(["A", "B", "Z"]);
  });
});

it("shows a preview the other variables, in order, beside one that is unknown", async () => {
  const env = { A: "$(Z)", M: unknown(), Z: "1" };
  expect((await podOf(() => workloadWith({ env }), { preview: true })).containers[0].env).toEqual([
    { name: "Z", value: "1" },
    { name: "A", value: "$(Z)" },
    { name: "M", value: UNKNOWN },
  ]);
});

it("orders those of sidecars and init containers", async () => {
  const helper = (name) => [{ ...minimalContainer, name, env: { A: "$(Z)", Z: "1" } }];
  const args = { ...minimalWorkload, sidecars: helper("proxy"), initContainers: helper("migrate") };
  const { initContainers } = await podOf(() => new HardenedWorkload("it", args));
  expect(initContainers.map((one) => namesIn(one).join())).toEqual(["Z,A", "Z,A"]);
});

it.each([
  [AgentRuntime, minimalAgent, "OPENAI_BASE_URL"],
  [OllamaServer, minimalOllama, "OLLAMA_CONTEXT_LENGTH"],
  [VllmServer, minimalVllm, "HF_HUB_OFFLINE"],
])("lets %p's variables name one that the component sets", async (Component, args, own) => {
  const pod = await podOf(() => new Component("it", { ...args, env: { A: `$(${own})` } }));
  expect(namesIn(pod.containers[0]).filter((name) => ["A", own].includes(name))).toEqual([own, "A"]);
});

it("refuses a cycle, also when an Output closes it", async () => {
  const message = "env has a circular reference, A -> B -> A,";
  expect(faultsOf(() => workloadWith({ env: { A: "$(B)", B: "$(A)" } }))).toEqual([expect.stringContaining(message)]);
  const given = { ...minimalContainer, env: { A: "$(B)", B: pulumi.output("$(A)") } };
  await expect(valueOf(parseArguments("It", "it", container, given).env.B)).rejects.toThrow(message);
});

it.each([
  ["env.A", container, (value) => ({ env: { A: value } }), ({ env }) => env.A],
  ["command[0]", container, (value) => ({ command: [value] }), ({ command }) => command[0]],
  ["args[0]", container, (value) => ({ args: [value] }), ({ args }) => args[0]],
  [
    "livenessProbe.command[0]",
    container,
    (value) => ({ livenessProbe: { command: [value] } }),
    ({ livenessProbe }) => livenessProbe.command[0],
  ],
  ["files.key", volume, (value) => ({ files: { key: value } }), ({ files }) => files.key],
])("refuses a secret in %s without quoting it", async (path, schema, argsWith, pick) => {
  const parse = (value) =>
    valueOf(
      pick(parseArguments("It", "it", schema, { ...(schema === container && minimalContainer), ...argsWith(value) })),
    );
  const secret = pulumi.interpolate`user:${pulumi.secret("hunter2")}`;
  const { message } = await parse(secret).catch((error) => error);
  expect(message).toContain(`${path} is a secret, and would be stored in the cluster in clear`);
  expect(message).toContain("[secret-in-clear]");
  expect(message).not.toContain("hunter2");
  expect(await parse(pulumi.unsecret(secret))).toBe("user:hunter2");
});
