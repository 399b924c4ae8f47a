import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseArguments } from "../../../../../components/core/arguments/parse";
import { input, objectOf, secretInput } from "../../../../../components/core/arguments/schema";
import { image } from "../../../../../components/core/arguments/values";
import { resources } from "../../../../../components/pod/resources";
import { codesOf, faultsOf, unknown, valueOf, type Json } from "../../support/mocks";

const schema = objectOf<Json>()({
  image: input(image),
  replicas: input(z.int().min(0)).prefault(2),
  mode: z.enum(["fast", "safe"]).optional(),
  resources: resources.optional(),
  ports: z.array(input(z.int())).optional(),
  passwords: z.record(z.string(), secretInput(z.string().min(10))).optional(),
});
const parse = (args: Json, name = "api") => parseArguments("Widget", name, schema, args);
const faults = (args: Json) => faultsOf(() => parse({ image: "nginx", ...args }));

describe("literals", () => {
  test("are returned as they are, with defaults filled in", () => {
    expect(parse({ image: "nginx" })).toEqual({ image: "nginx", replicas: 2 });
  });

  test("are refused together, each with its path, what is allowed and what was given", () => {
    expect(() => parse({ image: "Not An Image", replicas: -1, mode: "quick", ports: [80, "443"] })).toThrow(
      [
        'Widget "api" has 4 invalid arguments:',
        '  - image must be an image reference such as "registry.example.com/team/api:1.4.2" (got "Not An Image") [invalid-value]',
        "  - replicas must be at least 0 (got -1) [out-of-range]",
        '  - mode must be one of "fast", "safe" (got "quick") [invalid-value]',
        '  - ports[1] must be a number (got "443") [invalid-type]',
      ].join("\n"),
    );
  });

  test("a missing argument is called required", () => {
    expect(faults({ image: undefined })).toEqual([expect.stringMatching(/^image is required, and must be a string/)]);
    expect(faultsOf(() => parse(undefined))).toEqual(["args is required, and must be an object"]);
  });

  test("two that conflict are both quoted", () => {
    const given = { requests: { cpu: "2", memory: "1Gi" }, limits: { cpu: "500m", memory: "1Gi" } };
    expect(faults({ resources: given })).toEqual([
      'resources.limits.cpu must not be below the request (got "500m"; resources.requests.cpu is "2")',
    ]);
  });

  test("an unknown key gets the nearest known one, or else the list", () => {
    expect(faults({ replica: 3, privileged: true })).toEqual([
      'replica is not an argument. Did you mean "replicas"?',
      "privileged is not an argument. Allowed here: image, replicas, mode, resources, ports, passwords",
    ]);
  });

  test("a bad resource name is reported with the rest", () => {
    expect(faultsOf(() => parse({ image: "nginx", replicas: 1.5 }, "My API"))).toEqual([
      expect.stringMatching(/^the resource name must be at most 63 lower-case/),
      "replicas must be a whole number (got 1.5)",
    ]);
  });

  test("an instance of a class, and a cycle, are refused", () => {
    const cyclic: Json = {};
    cyclic.self = cyclic;
    expect(faults({ replicas: new Date(), ports: cyclic })).toEqual([
      "replicas must be a number (got an instance of Date)",
      "ports must be a list (got an object)",
    ]);
  });
});

test.each([
  [{ image: undefined }, "image: required"],
  [{ passwords: { db: undefined } }, "passwords.db: required"],
  [{ passwords: { db: 7 } }, "passwords.db: invalid-type"],
  [{ passwords: { db: "short" } }, "passwords.db: invalid-value"],
  [{ replica: 1 }, "replica: unknown-argument"],
  [{ mode: pulumi.output("fast") }, "mode: not-known-at-preview"],
  [{ ports: pulumi.output([80]) }, "ports: not-known-at-preview"],
])("case %# has its code", (args, fault) => {
  expect(codesOf(() => parse({ image: "nginx", ...args }))).toEqual([fault]);
});

describe("Outputs", () => {
  test.each([{ mode: pulumi.output("fast") }, { resources: pulumi.output({}) }, { ports: Promise.resolve([80]) }])(
    "are refused where the value decides structure (case %#)",
    (args) => {
      expect(faults(args)).toEqual([expect.stringMatching(`^${Object.keys(args)[0]} must be known at preview`)]);
    },
  );

  test("resolve when they pass", async () => {
    expect(await valueOf(parse({ image: pulumi.output("nginx") }).image)).toBe("nginx");
  });

  test("are checked when known, even beside one that is unknown", async () => {
    const { replicas } = parse({ image: unknown(), replicas: pulumi.output(-1) });
    await expect(valueOf(replicas)).rejects.toThrow(
      'Widget "api" has an invalid argument:\n  - replicas must be at least 0 (got -1)',
    );
  });

  test("are checked against the other arguments", async () => {
    const given = { requests: { cpu: "2", memory: "1Gi" }, limits: { cpu: pulumi.output("1"), memory: "1Gi" } };
    const { limits } = parse({ image: "nginx", resources: given }).resources;
    await expect(valueOf(limits.cpu)).rejects.toThrow('must not be below the request (got "1"');
  });

  test("that resolve to nothing do not pass as left out", async () => {
    const { replicas } = parse({ image: "nginx", replicas: pulumi.output(undefined) });
    await expect(valueOf(replicas)).rejects.toThrow("replicas must be a number (got no value)");
  });
});

describe("secrets", () => {
  test.each([
    ["literal", "long enough to pass"],
    ["Output", pulumi.output("long enough to pass")],
  ])("a %s given for a secret argument becomes a secret", async (_, value) => {
    const { db } = parse({ image: "nginx", passwords: { db: value } }).passwords;
    expect(await pulumi.isSecret(db)).toBe(true);
    expect(await valueOf(db)).toBe("long enough to pass");
  });

  test.each([
    ["an invalid value", { passwords: { db: "hunter2" } }],
    ["a value in place of the map", { passwords: "hunter2" }],
    ["a value in a list", { passwords: ["hunter2"] }],
    ["a misspelt key", { password: "hunter2" }],
  ])("%s is not quoted", (_, args) => {
    expect(faults(args)).toEqual([expect.not.stringContaining("hunter2")]);
  });

  test("a secret given for an ordinary argument is not quoted", async () => {
    const error = await valueOf(parse({ image: pulumi.secret("HUNTER 2") }).image).catch((caught) => caught);
    expect(error.message).toContain("(got a secret)");
    expect(error.message + JSON.stringify(error)).not.toContain("HUNTER");
  });

  test("nor is it when another argument conflicts with it", async () => {
    const given = { requests: { cpu: pulumi.secret("7"), memory: "1Gi" }, limits: { cpu: "1", memory: "1Gi" } };
    const { requests } = parse({ image: "nginx", resources: given }).resources;
    await expect(valueOf(requests.cpu)).rejects.toThrow('(got "1"; resources.requests.cpu is a secret)');
  });
});
