// What all AI components take and return in the same way: common metadata, placement and outputs.
import * as pulumi from "@pulumi/pulumi";
import * as plimsoll from "../../../../index";
import {
  backup,
  fullStack,
  hub,
  minimalAgent,
  minimalGateway,
  minimalOllama,
  minimalQdrant,
  minimalStack,
  minimalStore,
  minimalVllm,
} from "../support/ai-examples";
import { commonMetadata } from "../support/examples";
import { withGangs } from "../support/gpu-examples";
import { deploy, valueOf, type Json } from "../support/mocks";

const render = (component: string, args: Json) => deploy<Json>((opts) => new plimsoll[component]("ai", args, opts));
const objectsOf = (run) => run.registered.filter(({ type }) => type.startsWith("kubernetes:"));
const templatesOf = (run) =>
  objectsOf(run).flatMap(({ name, inputs: { spec } }) => {
    const template = (spec?.jobTemplate?.spec ?? spec)?.template;
    return template ? [{ name, ...template }] : [];
  });

const sharedHub = { ...hub, download: { ...hub.download, shared: true } };

/** Each component with all its kinds of pod, the number of those, and the kind and name of its main child. */
const CASES = [
  ["VllmServer", 3, "Deployment ai", { ...minimalVllm, weights: { hub: sharedHub }, nodes: 2, cluster: withGangs }],
  ["OllamaServer", 2, "Deployment ai", minimalOllama],
  ["QdrantCluster", 5, "StatefulSet ai", { ...minimalQdrant, shrinkFrom: 5, backup }],
  ["InferenceGateway", 2, "Deployment ai", minimalGateway],
  ["AgentRuntime", 1, "Deployment ai", { ...minimalAgent, port: 8000 }],
  [
    "PrivateAiStack",
    8,
    "Deployment ai-gateway",
    { ...minimalStack, vectors: minimalStore, agents: { clerk: { image: minimalAgent.image } } },
  ],
] as const;

describe.each(CASES)("%s", (component, podCount, mainChild, args) => {
  let run;
  beforeAll(async () => {
    run = await render(component, {
      ...args,
      commonLabels: pulumi.output({ team: "research" }),
      commonAnnotations: pulumi.output({ runbook: "wiki" }),
      labels: pulumi.output({ tier: "gold" }),
      nodeSelector: pulumi.output({ pool: "ai" }),
      tolerations: [{ key: "ai" }],
      priorityClassName: "high",
    });
  });

  test("every object and pod has the common labels and annotations", () => {
    const all = [...objectsOf(run).map(({ name, inputs }) => ({ name, ...inputs })), ...templatesOf(run)];
    const lacking = all.filter(
      ({ metadata }) => metadata.labels?.team !== "research" || metadata.annotations?.runbook !== "wiki",
    );
    expect(lacking.map(({ name }) => name)).toEqual([]);
  });

  test("every pod has the placement and the labels, whose maps may be Outputs", () => {
    const expected = {
      metadata: { labels: { tier: "gold" } },
      spec: { nodeSelector: { pool: "ai" }, tolerations: [{ key: "ai" }], priorityClassName: "high" },
    };
    expect(templatesOf(run)).toMatchObject(Array(podCount).fill(expected));
  });

  test("it returns its name, host, pod labels and main child", async () => {
    const { name, host, podLabels, deployment, statefulSet } = run.result;
    const { metadata, spec } = run.inputsOf(mainChild);
    const service = run.inputsOf(`Service ${metadata.name}`).metadata;
    expect(await run.labels(deployment ?? statefulSet)).toEqual([mainChild]);
    expect(await Promise.all([name, host, podLabels].map(valueOf))).toEqual([
      metadata.name,
      `${service.name}.${service.namespace}.svc`,
      spec.selector.matchLabels,
    ]);
    expect(await run.labels(host)).toEqual(expect.arrayContaining(await run.labels(name)));
  });
});

test("an agent with no port has no host", async () => {
  expect((await render("AgentRuntime", minimalAgent)).result.host).toBeUndefined();
});

test("a part's own placement replaces the stack's, argument by argument", async () => {
  const run = await render("PrivateAiStack", {
    ...minimalStack,
    ...{ nodeSelector: { pool: "ai" }, tolerations: [{ key: "ai" }], priorityClassName: "high" },
    gateway: { nodeSelector: { zone: "a" }, tolerations: [] },
  });
  const { nodeSelector, tolerations, priorityClassName } = run.inputsOf("Deployment ai-gateway").spec.template.spec;
  expect([nodeSelector, tolerations, priorityClassName]).toEqual([{ zone: "a" }, [], "high"]);
});

test("common metadata changes no field that would replace a StatefulSet or a volume claim", async () => {
  async function immutableFields(metadata) {
    const run = await render("PrivateAiStack", {
      ...fullStack,
      commonLabels: undefined,
      commonAnnotations: undefined,
      ...metadata,
    });
    return [
      ...run.all("StatefulSet").map(({ spec }) => ({ ...spec, template: undefined })),
      ...[...run.all("PersistentVolumeClaim"), ...run.all("PersistentVolumeClaimPatch")].map(({ metadata, spec }) => [
        metadata.name,
        metadata.annotations["plimsoll/contents"],
        spec,
      ]),
    ]
      .map((fields) => JSON.stringify(fields))
      .sort();
  }
  const before = await immutableFields({});
  expect(before).toHaveLength(7);
  expect(await immutableFields(commonMetadata)).toEqual(before);
});

test("a node selector gets the same model volume whether or not it is an Output", async () => {
  const nodeSelector = { zone: "a", pool: "gpu" };
  for (const given of [nodeSelector, pulumi.output(nodeSelector)]) {
    const { metadata } = (await render("OllamaServer", { ...minimalOllama, nodeSelector: given })).one(
      "PersistentVolumeClaim",
    );
    expect(metadata.annotations["plimsoll/contents"]).toBe("all-minilm pool=gpu zone=a");
  }
});
