import { join } from "node:path";
import ts from "typescript";

const PREAMBLE = `
  import type * as pulumi from "@pulumi/pulumi";
  import { z } from "zod";
  import { input, objectOf } from "./schema";

  interface Inner { readonly size?: number }
  interface Args {
    readonly image: pulumi.Input<string>;
    readonly replicas?: pulumi.Input<number>;
    readonly tier: "gold" | "silver";
    readonly inner: Inner;
  }
  const image = input(z.string());
  const replicas = input(z.number()).prefault(2);
  const tier = z.enum(["gold", "silver"]);
  const inner = objectOf<Inner>()({ size: z.number().optional() });
`;

const FAITHFUL = "image, replicas, tier, inner";
const DRIFTED = {
  "a missing key": "replicas, tier, inner",
  "a missing optional key": "image, tier, inner",
  "an extra key": `${FAITHFUL}, extra: z.string()`,
  "a wrong type": "image: input(z.number()), replicas, tier, inner",
  "a required key made optional": "image: image.optional(), replicas, tier, inner",
  "an optional key made required": "image, replicas: input(z.number()), tier, inner",
  "a forgotten input": "image: z.string(), replicas, tier, inner",
  "an input where the interface is plain": "image, replicas, tier: input(tier), inner",
  "a narrower enum": 'image, replicas, tier: z.enum(["gold"]), inner',
  "a wider enum": 'image, replicas, tier: z.enum(["gold", "silver", "bronze"]), inner',
  "drift in a nested object": "image, replicas, tier, inner: z.object({ size: z.string().optional() })",
};

const shapes = [FAITHFUL, ...Object.values(DRIFTED)];
let refused: Set<string>;

// One file with a line for each shape, since starting the compiler is what takes the time.
beforeAll(() => {
  const file = join(__dirname, "../../../../../components/core/arguments/drift.ts");
  const source = PREAMBLE + shapes.map((shape) => `objectOf<Args>()({ ${shape} });`).join("\n");
  const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.Node20, target: ts.ScriptTarget.ES2023 };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  const lineOf = (position = 0) => source.slice(0, position).split("\n").length - PREAMBLE.split("\n").length;
  refused = new Set(errors.map(({ start }) => shapes[lineOf(start)] ?? "the preamble"));
}, 120_000);

test("a schema that matches its interface compiles", () => {
  expect(refused).not.toContain("the preamble");
  expect(refused).not.toContain(FAITHFUL);
});

test.each(Object.entries(DRIFTED))("%s does not compile", (_, shape) => {
  expect(refused).toContain(shape);
});
