import { randomUUID } from "node:crypto";
import { flawless } from "../../cli/support";
import { folderWith } from "../../support/folder";
import { blocking, operate, resource, unknown } from "../support/engine";
import { namespace, object } from "../support/objects";

const scratch = folderWith({});
beforeAll(() => jest.spyOn(jest.requireActual("node:os"), "tmpdir").mockReturnValue(scratch));

const [sound] = flawless().spec.template.spec.containers;
const workload = (podSpec = {}, spec = {}, name = "api") => {
  const { metadata, ...rest } = flawless(podSpec);
  return resource({ ...rest, metadata: { ...metadata, name }, spec: { ...rest.spec, ...spec } });
};
const running = (fields, name = undefined) => workload({ containers: [{ ...sound, ...fields }] }, {}, name);
const adding = (capability) => running({ securityContext: { capabilities: { add: [capability] } } });
const budget = (minAvailable) =>
  resource(
    object("policy/v1", "PodDisruptionBudget", { spec: { minAvailable, selector: { matchLabels: { app: "api" } } } }),
  );
const limits = [{ type: "Container", defaultRequest: { cpu: "1", memory: "1Gi" } }];
const limitRange = resource(object("v1", "LimitRange", { spec: { limits } }));
const mounting = (claimName, level, name) =>
  workload(
    {
      securityContext: level && { seLinuxOptions: { level } },
      volumes: [{ name: "data", persistentVolumeClaim: { claimName } }],
      containers: [{ ...sound, volumeMounts: [{ name: "data", mountPath: "/data" }] }],
    },
    {},
    name,
  );
const LABELS = {
  "pod-security.kubernetes.io/enforce": "baseline",
  ...{ "plimsoll/owner": "risk", "plimsoll/business-service": "risk" },
  ...{ "plimsoll/criticality": "critical", "plimsoll/data-classification": "internal" },
};
const tenant = resource(namespace(LABELS));
const denyAll = resource(
  object("networking.k8s.io/v1", "NetworkPolicy", { spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] } }),
);
const regulated = { profile: "regulated" };

/** What blocks at each resource of an update, and last at the stack, after a preview that passed. */
async function afterPreview(previewed, updated, settings = {}, ofUpdate = {}) {
  const options = { stackId: randomUUID(), ...settings };
  expect(blocking(await operate(previewed, options)).flat()).toEqual([]);
  return blocking(await operate(updated, { ...options, isPreview: false, ...ofUpdate }));
}
const withNoPreview = async (resources, settings = {}) =>
  blocking(await operate(resources, { ...settings, isPreview: false }));

describe("an update stops before the object", () => {
  test.each([
    ["a capability that changed", [adding("CHOWN")], [adding("SYS_ADMIN")], [["pod-security"], []]],
    ["a budget that was unknown", [budget(unknown)], [budget("100%")], [["drain-blocker"], []]],
    [
      "a workload that the preview did not see",
      [budget(1)],
      [budget(1), workload({}, { replicas: 1 })],
      [[], ["drain-blocker"], []],
    ],
    [
      "a claim that was unknown",
      [mounting("data", "s0:c1,c2", "a"), mounting(unknown, undefined, "b")],
      [mounting("data", "s0:c1,c2", "a"), mounting("data", undefined, "b")],
      [[], ["selinux-volume-conflict"], []],
    ],
  ])("for %s", async (_what, previewed, updated, expected) => {
    expect(await afterPreview(previewed, updated)).toEqual(expected);
  });

  const lean = running({ resources: {} });

  test("when the preview was another command's", async () => {
    const blocked = await afterPreview([lean, limitRange], [lean], regulated, { engine: "two" });
    expect(blocked).toEqual([["resource-requests"], []]);
  });

  test("when the preview is over an hour old", async () => {
    const options = { stackId: randomUUID(), ...regulated };
    await operate([lean, limitRange], options);
    const clock = jest.spyOn(Date, "now").mockReturnValue(Date.now() + 61 * 60_000);
    const blocked = await withNoPreview([lean], options);
    clock.mockRestore();
    expect(blocked).toEqual([["resource-requests"], []]);
  });
});

describe("an update with no preview", () => {
  test("stops the later of two objects that conflict", async () => {
    expect(await withNoPreview([budget(1), workload({}, { replicas: 1 })])).toEqual([[], ["drain-blocker"], []]);
  });

  test("stops the Service that publishes an open model server", async () => {
    const server = running({ image: sound.image.replace("registry.example.com/api", "vllm/vllm-openai") });
    const service = resource(
      object("v1", "Service", { spec: { type: "NodePort", ports: [{ port: 8000 }], selector: { app: "api" } } }),
    );
    expect(await withNoPreview([server, service])).toEqual([[], ["inference-exposure"], []]);
  });

  test.each([
    ["ownership", resource(namespace({ ...LABELS, "plimsoll/owner": undefined }))],
    ["namespace-privilege", resource(namespace({ ...LABELS, "pod-security.kubernetes.io/enforce": undefined }))],
    ["vector-store", running({ image: sound.image.replace("registry.example.com/api", "qdrant/qdrant") })],
    ["gpu-access", running({ resources: { ...sound.resources, limits: { "nvidia.com/gpu": 1 } } })],
  ])("leaves no verdict of %s until after the update", async (rule, one) => {
    const earlier = one.props.kind === "Namespace" ? [] : [tenant, denyAll];
    const [onArrival, atEnd] = (await withNoPreview([...earlier, one], regulated)).slice(-2);
    expect(onArrival).toContain(rule);
    expect(atEnd).not.toContain(rule);
  });

  test("lets no pod into a namespace before its network is closed", async () => {
    expect(await withNoPreview([tenant, workload()], regulated)).toEqual([[], ["network-policy"], []]);
    expect((await withNoPreview([tenant, denyAll, workload()], regulated)).flat()).toEqual([]);
  });
});

describe("order does not matter after the command's own preview", () => {
  test("with an unknown that has no bearing on the verdict", async () => {
    const stack = (image) => [tenant, running({ image, resources: {} }), limitRange, denyAll];
    expect((await afterPreview(stack(unknown), stack(sound.image), regulated)).flat()).toEqual([]);
  });

  test("with an autoscaler that comes last", async () => {
    const spec = {
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "api" },
      minReplicas: 2,
      maxReplicas: 3,
    };
    const scaler = resource(object("autoscaling/v2", "HorizontalPodAutoscaler", { spec }));
    const stack = (image) => [budget(1), workload({ containers: [{ ...sound, image }] }, { replicas: 1 }), scaler];
    expect((await afterPreview(stack(unknown), stack(sound.image))).flat()).toEqual([]);
  });
});
