import type { Field } from "../kubernetes/field";
import type { DeviceFacts } from "../kubernetes/gpu/devices";
import { missedBy } from "../kubernetes/gpu/memory";
import { compileSelector, type Fault } from "../kubernetes/gpu/selector";
import { OTHER_DRIVERS_DEVICE, TYPICAL_DEVICES } from "../kubernetes/gpu/typical-devices";
import { VENDORS } from "../kubernetes/gpu/vendors";
import { parseQuantity } from "../kubernetes/quantity";
import type { Doubt, Problem, Report } from "./rule";

type Specimen = DeviceFacts & { readonly title: string };

const ABORTS = "which aborts the whole allocation";
const GUARD = "Test device.driver first, and guard each read with has().";

/** A class meets every device on a node. */
export function tryClassSelectors(expressions: readonly Field[], report: Report): void {
  run(expressions, [{ ...OTHER_DRIVERS_DEVICE, title: "a device of another driver" }, ...TYPICAL_DEVICES], report);
}

/** A claim meets only what its class lets through, and what any but a stock class keeps out is not known here. */
export function tryClaimSelectors(
  expressions: readonly Field[],
  deviceClass: string | undefined,
  report: Report,
): void {
  const ofClass = TYPICAL_DEVICES.filter(({ stockClass }) => stockClass === deviceClass);
  if (ofClass.length > 0) run(expressions, ofClass, report);
  else run(expressions, TYPICAL_DEVICES, report, ({ kind }) => kind !== "missing");
}

function run(
  expressions: readonly Field[],
  devices: readonly Specimen[],
  report: Report,
  counts: (fault: Fault) => boolean = () => true,
): void {
  let passing = devices;
  for (const field of expressions) {
    const expression = field.text();
    // What it would let through to the next is not known either.
    if (expression === undefined) return;
    const selector = compileSelector(expression);
    const verdicts = passing.map((device) => [device, selector(device)] as const);
    const problems = verdicts.flatMap(([device, verdict]) =>
      typeof verdict === "object" && counts(verdict) ? judge(verdict, device) : [],
    );
    report.now(field, judgeText(selector(OTHER_DRIVERS_DEVICE)) ?? problems[0] ?? judgeMemory(expression));
    passing = verdicts.flatMap(([device, verdict]) => (verdict === true ? device : []));
  }
}

function judgeText(verdict: boolean | Fault): Problem | Doubt | undefined {
  if (typeof verdict === "boolean") return undefined;
  if (verdict.kind === "syntax") {
    return {
      weight: "breaking",
      message: "This is not CEL, so the API server refuses it.",
      fix: "Correct it, or use GpuClass.",
    };
  }
  if (verdict.kind !== "unsupported") return undefined;
  return {
    undetermined: true,
    message: "It uses a function that Plimsoll cannot evaluate, or has a wrong type.",
    fix: "Try it on a cluster, and record an exception.",
  };
}

function judge({ kind, name = "" }: Fault, { title, driver }: Specimen): Problem {
  if (kind !== "missing") {
    return {
      weight: "breaking",
      message: `It fails on ${title}, ${ABORTS}.`,
      fix: 'Check the types of its attributes. A quantity reads "70Gi", and a version has three parts.',
    };
  }
  const has = (device: DeviceFacts) =>
    [...device.attributes.keys(), ...device.capacity.keys()].some((key) => key.endsWith(`/${name}`));
  if (driver === OTHER_DRIVERS_DEVICE.driver || TYPICAL_DEVICES.some(has)) {
    return {
      weight: "practice",
      message: `It reads what ${title} lacks, ${ABORTS} on a node that has one.`,
      fix: GUARD,
    };
  }
  return {
    weight: "notice",
    message: `It reads what ${title} is not known to have. If it is missing, the whole allocation is aborted.`,
    fix: "Compare its spelling with a ResourceSlice, and guard it with has().",
  };
}

/** Only a whole number of GiB: any other was chosen with care. */
function judgeMemory(expression: string): Problem | undefined {
  const [, size = ""] =
    /\.memory\.(?:compareTo|isGreaterThan)\(quantity\(["'](\d+Gi)["']\)\)(?!\s*<)/.exec(expression) ?? [];
  const bytes = parseQuantity(size) ?? 0;
  const missed = missedBy(bytes).filter(({ soldAsGb }) => soldAsGb * 2 ** 30 === bytes);
  if (missed.length === 0 || !expression.includes(VENDORS.nvidia.driver)) return undefined;
  return {
    weight: "notice",
    message: "It asks for a size that some GPUs are sold with. They report less, and so do not match.",
    fix: "Ask for a tenth less, or for what a ResourceSlice shows.",
  };
}
