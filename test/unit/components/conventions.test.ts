// What every component has in common. See docs/arguments.md and docs/composition.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { FaultCode } from "../../../index";
import { COMPONENTS } from "../../../plugin/components";
import { checkout } from "../../../tools/checkout";
import { examples } from "./support/all-examples";
import { minimalExamples } from "./support/minimal-examples";
import { codesOf, deploy, valueOf, type Json } from "./support/mocks";

/** They run commands on hosts, and have no child of the Kubernetes provider. */
const HOST_COMPONENTS = ["ControlPlaneBaseline", "NftablesKubeProxy", "NodePool"];
/** Every example of these runs pods. Observability runs them only to ship logs. */
const WITH_PODS = [
  "AgentRuntime",
  "GpuMeter",
  "HardenedWorkload",
  "InferenceGateway",
  "OllamaServer",
  "PrivateAiStack",
  "QdrantCluster",
  "TrustDomain",
  "VllmServer",
];
/** They have several children of equal rank. */
const WITHOUT_MAIN_CHILD = [...HOST_COMPONENTS, "StorageMigration"];

const LABEL = { "example.com/common-label": "yes" };
const ANNOTATION = { "example.com/common-annotation": "yes" };
const PLACEMENT = {
  nodeSelector: { "example.com/pool": "placed" },
  tolerations: [{ key: "example.com/placed" }],
  priorityClassName: "placed",
};

const without = (value: Json, keys: string[]) =>
  JSON.parse(JSON.stringify(value, (key, item) => (keys.includes(key) ? undefined : item)));

/** The pod and Job templates of an object. A ResourceClaimTemplate has no `template`. */
function templatesOf({ spec }: Json): Json[] {
  return [spec?.template, spec?.jobTemplate]
    .filter(Boolean)
    .flatMap((template) => [template, ...templatesOf(template)]);
}

describe.each(COMPONENTS.map((Component) => [Component.name, Component] as const))("%s", (name, Component) => {
  const cases = [minimalExamples[name], ...examples.filter(([each]) => each === name).map(([, args]) => args)];
  async function run(args: Json) {
    const registerOutputs = jest.spyOn(pulumi.ComponentResource.prototype, "registerOutputs");
    const deployed = await deploy(() => new Component("it", args));
    const registeredOutputs = registerOutputs.mock.calls.flatMap(([outputs = {}]) => Object.entries(outputs));
    registerOutputs.mockRestore();
    const objects = deployed.registered
      .filter(({ type }) => type.startsWith("kubernetes:"))
      .map(({ kind, name: child, inputs }) => ({ ...inputs, child: `${kind} ${child}` }))
      .sort((a, b) =>
        JSON.stringify([a.child, a.metadata?.name]).localeCompare(JSON.stringify([b.child, b.metadata?.name])),
      );
    const pods = objects.flatMap((object) =>
      templatesOf(object).flatMap(({ spec }) => (spec.containers ? { ...spec, child: object.child } : [])),
    );
    return { component: deployed.result as Json, objects, pods, registeredOutputs };
  }

  describe.each(cases)("example %#", (given) => {
    const args = without(given, ["commonLabels", "commonAnnotations", ...Object.keys(PLACEMENT)]);
    let plain: Awaited<ReturnType<typeof run>>;
    beforeAll(async () => (plain = await run(args)));

    test("common metadata is on every Kubernetes object and template, and changes nothing else", async () => {
      expect(plain.objects.length === 0).toBe(HOST_COMPONENTS.includes(name));
      const { objects } = await run({ ...args, commonLabels: LABEL, commonAnnotations: ANNOTATION });
      if (plain.objects.length === 0) return;

      const expected = structuredClone(plain.objects);
      for (const object of expected.flatMap((each) => [each, ...templatesOf(each)])) {
        const { labels, annotations } = object.metadata ?? {};
        object.metadata = {
          ...object.metadata,
          labels: { ...labels, ...LABEL },
          annotations: { ...annotations, ...ANNOTATION },
        };
      }
      expect(objects).toEqual(expected);
    });

    test("placement is on every pod", async () => {
      expect(plain.pods.length > 0).toBe(WITH_PODS.includes(name) || args.logs !== undefined);
      if (plain.pods.length === 0) return;
      // The log shipper has the only pods of Observability.
      const { pods } = await run({ ...args, ...(args.logs ? { logs: { ...args.logs, ...PLACEMENT } } : PLACEMENT) });
      expect(pods).toMatchObject(
        plain.pods.map(({ child }) => ({
          ...PLACEMENT,
          child,
          tolerations: expect.arrayContaining([expect.objectContaining(PLACEMENT.tolerations[0])]),
        })),
      );
    });

    // A resource's id is unknown in a saved plan, and Pulumi refuses the update when it becomes known.
    test("it registers no resource as an output, so that `pulumi up --plan` works", () => {
      expect(plain.registeredOutputs).not.toEqual([]);
      const resources = plain.registeredOutputs.filter(([, value]) => pulumi.Resource.isInstance(value));
      expect(resources.map(([key]) => key)).toEqual([]);
    });

    test("it returns its name, its main child, and the host of a Service if it has one", async () => {
      const { component, objects } = plain;
      expect(await valueOf(component.name)).toEqual(expect.stringMatching(/./));

      const children = Object.entries(component).filter(
        ([key, value]) => !key.startsWith("__") && value instanceof pulumi.CustomResource,
      );
      expect(children).toHaveLength(WITHOUT_MAIN_CHILD.includes(name) ? 0 : 1);

      const hosts = objects
        .filter(({ kind, spec }) => kind === "Service" && spec.clusterIP !== "None")
        .map(({ metadata }) => `${metadata.name}.${metadata.namespace}.svc`);
      expect(hosts.length > 0 ? hosts : [undefined]).toContain(component.host && (await valueOf(component.host)));
    });
  });

  test("it takes `cluster`, and reports each fault once, with a code", () => {
    const wrong = { ...cases[0], cluster: { version: "1.2" }, nonsense: true };
    expect(codesOf(() => new Component("it", wrong)).sort()).toEqual([
      "cluster.version: invalid-value",
      "nonsense: unknown-argument",
    ]);
  });
});

test("the manual lists every fault code", () => {
  const page = readFileSync(join(checkout, "docs/arguments.md"), "utf8");
  expect(Object.values(FaultCode).filter((code) => !page.includes(`| \`${code}\``))).toEqual([]);
});
