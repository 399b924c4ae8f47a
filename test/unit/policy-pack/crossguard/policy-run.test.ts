import { randomUUID } from "node:crypto";
import * as sdk from "@pulumi/policy/proxy";
import { UNKNOWN_MARKERS } from "../../../../lib/util/pulumi-values";
import { flawless } from "../../cli/support";
import { folderWith, toYaml } from "../../support/folder";
import { blocking, operate, resource, secret, unknown } from "../support/engine";
import { kubeletConfig, namespace, object } from "../support/objects";

const scratch = folderWith({ "kubelet.yaml": kubeletConfig({ failCgroupV1: false }) });
beforeAll(() => jest.spyOn(jest.requireActual("node:os"), "tmpdir").mockReturnValue(scratch));

test("the unknown markers are the SDK's", () => {
  const markers = Object.entries(sdk).filter(([name]) => /^unknown\w+Value$/.test(name));
  expect(UNKNOWN_MARKERS).toEqual(new Set(markers.map(([, marker]) => marker)));
});

test("an unknown is one advisory violation under any profile, and hides nothing else", async () => {
  const volumes = [{ name: "a", hostPath: { path: "/" } }];
  const [violations] = await operate([resource(flawless({ containers: unknown, volumes }))], { profile: "regulated" });
  expect(violations.filter(({ enforcementLevel }) => enforcementLevel === "advisory")).toEqual([
    expect.objectContaining({
      message: expect.stringMatching(/\[resource-requests\].* spec\.template\.spec\.containers \(undetermined\)/),
    }),
  ]);
  expect(blocking([violations])).toEqual([["host-path"]]);
});

test("a Patch is checked on what it sets, and a kind that ends in Patch is no patch", async () => {
  const bare = {
    spec: {
      template: {
        spec: {
          containers: [{ name: "app", image: flawless().spec.template.spec.containers[0].image }],
          hostUsers: false,
        },
      },
    },
  };
  const asPatch = resource(object("apps/v1", "Deployment", bare), "kubernetes:apps/v1:DeploymentPatch");
  expect(blocking(await operate([asPatch], { profile: "regulated" })).flat()).toEqual([]);
  expect(
    blocking(await operate([resource(object("example.com/v1", "KernelPatch", bare))], { profile: "regulated" })).flat(),
  ).toEqual(["resource-requests"]);
});

test.each([
  [
    "command:remote:Command",
    { create: "tee /etc/kubelet.yaml", stdin: toYaml(kubeletConfig({ failCgroupV1: false })) },
  ],
  ["command:local:Command", { update: "kubelet --fail-cgroupv1=false" }],
  ["command:remote:CopyToRemote", { remotePath: "/etc/kubelet.yaml", source: { path: "kubelet.yaml" } }],
  [
    "command:remote:CopyToRemote",
    { remotePath: "/etc/default/kubelet", source: secret({ text: "KUBELET_EXTRA_ARGS=--fail-cgroupv1=false" }) },
  ],
  [
    "aws:ec2/launchTemplate:LaunchTemplate",
    { userData: Buffer.from("#!/bin/sh\nkubelet --fail-cgroupv1=false").toString("base64") },
  ],
  [
    "gcp:compute/instance:Instance",
    { metadata: { "user-data": "#cloud-config\nruncmd:\n- kubelet --fail-cgroupv1=false" } },
  ],
])("a host's configuration is checked in %s", async (type, props) => {
  expect(blocking(await operate([resource(props, type)], { folder: scratch }))).toEqual([["cgroup-v1"], []]);
});

describe("a verdict that another resource can change", () => {
  const agent = resource(flawless({ hostPID: true, hostUsers: true }));
  const open = (kubeconfig?) =>
    resource(namespace({ "pod-security.kubernetes.io/enforce": "privileged" }), undefined, kubeconfig);
  const exceptions = [
    {
      rule: "namespace-privilege",
      scope: { name: "risk" },
      owner: "platform",
      reason: "Agents.",
      expires: "2999-01-01",
    },
  ];

  test("waits for the whole stack at preview, and is reported on its own resource", async () => {
    const violations = await operate([agent]);
    expect(blocking(violations)).toEqual([[], ["pod-security"]]);
    expect(violations[1][0].urn).toBe(agent.urn);
  });

  test("is made on arrival in an update with no preview", async () => {
    const violations = await operate([agent], { isPreview: false });
    expect(blocking(violations)).toEqual([["pod-security"], []]);
    expect(violations[0][0].message).toContain("dependsOn");
  });

  test("waits in an update when the preview cleared it", async () => {
    const stack = { stackId: randomUUID(), exceptions };
    expect(blocking(await operate([agent, open()], stack)).flat()).toEqual([]);
    expect(blocking(await operate([agent, open()], { ...stack, isPreview: false })).flat()).toEqual([]);
  });

  test("stops the resource whose unknown value turns out to break another", async () => {
    const stackId = randomUUID();
    const budget = resource(
      object("policy/v1", "PodDisruptionBudget", {
        spec: { minAvailable: 1, selector: { matchLabels: { app: "api" } } },
      }),
    );
    const api = (replicas) => resource({ ...flawless(), spec: { ...flawless().spec, replicas } });
    expect(blocking(await operate([budget, api(unknown)], { stackId })).flat()).toEqual([]);
    const update = await operate([budget, api(1)], { stackId, isPreview: false });
    expect(blocking(update)).toEqual([[], ["drain-blocker"], []]);
    expect(update[1][0].message).toContain("PodDisruptionBudget api spec.minAvailable");
  });

  test("is changed only by a resource in the same cluster", async () => {
    expect(blocking(await operate([agent, open("one/other-provider")], { exceptions })).flat()).toEqual([]);
    expect(blocking(await operate([agent, open("two")], { exceptions })).flat()).toEqual(["pod-security"]);
  });
});

test("the summary says that a pack cannot see the unknown fields of loaded YAML, if the stack has any", async () => {
  const summaryOf = async (type) => (await operate([resource({}, type)])).flat().at(-1).message;
  expect(await summaryOf("kubernetes:yaml/v2:ConfigFile")).toContain("The provider drops misspelt");
  expect(await summaryOf("random:index:RandomId")).not.toContain("The provider drops misspelt");
});
