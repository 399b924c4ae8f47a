import { codeBlocksIn, PAGES, textOf } from "./pages";
import { faultsIn } from "./type-check";

const blocks = PAGES.filter((page) => !page.startsWith("docs/reference/")).flatMap((page) => codeBlocksIn(page));
const examples = blocks.filter(({ language }) => language === "ts");

const MISTAKES = codeBlocksIn(
  "mistakes.md",
  [
    "# Mistakes",
    "```ts",
    'new HardenedWorkload("api", {',
    "  namespace,",
    "  container,",
    "  replica: 3,",
    "});",
    "```",
    "1. In a list:",
    "   ```ts",
    '   new HardenedWorkload("api", { namespace: payments, container });',
    "   ```",
    "```ts",
    'import { GpuClass } from "plimsoll";',
    'new TrustDomain("identity", { domain: "prod.example.com" });',
    "```",
  ].join("\n"),
);

let faults: string[];
beforeAll(() => {
  faults = faultsIn([...examples, ...MISTAKES]);
}, 180_000);

const isPlanted = (fault: string) => fault.startsWith("mistakes.md:");

test("every example compiles against the package", () => {
  expect(faults.filter((fault) => !isPlanted(fault))).toEqual([]);
});

test("a misspelt argument, a given of the wrong type and a missing import are caught, each at its line", () => {
  expect(faults.filter(isPlanted)).toEqual([
    expect.stringMatching(/^mistakes\.md:6: .*'replica' does not exist in type 'HardenedWorkloadArgs'/),
    expect.stringMatching(/^mistakes\.md:11: Type 'RegulatedNamespace' is not assignable/),
    expect.stringMatching(/^mistakes\.md:15: Cannot find name 'TrustDomain'/),
  ]);
});

test("no example is passed over", () => {
  const fences = PAGES.flatMap((page) => textOf(page).match(/(?:```|~~~) *(?:ts|typescript)\b/gi) ?? []);
  expect(examples.length).toBeGreaterThan(0);
  expect(examples).toHaveLength(fences.length);
});
