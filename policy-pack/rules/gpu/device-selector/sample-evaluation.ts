import type { Field } from "../../../../lib/util/field";
import type { DeviceFacts } from "../../../../lib/kubernetes/dra/devices";
import { memoryShortfallsAt } from "../../../../lib/contracts/gpu/memory";
import { compileSelector, type SelectorError } from "../../../../lib/kubernetes/dra/selector";
import { OTHER_DRIVERS_DEVICE, TYPICAL_DEVICES } from "../../../../lib/kubernetes/dra/typical-devices";
import { VENDORS } from "../../../../lib/kubernetes/dra/vendors";
import { parseQuantity } from "../../../../lib/kubernetes/quantity";
import type { Undetermined, Problem, RuleContext } from "../../../engine/rule";

type SampleDevice = DeviceFacts & { readonly title: string };

const ABORTS = "which aborts the whole allocation";
const CHECK_ATTRIBUTES_FIRST = "Test device.driver first, and guard each read with has().";

/** The scheduler evaluates a class's selectors on every device of a node, including those of other drivers. */
export function checkClassSelectors(expressions: readonly Field[], context: RuleContext): void {
  evaluateOn(
    expressions,
    [{ ...OTHER_DRIVERS_DEVICE, title: "a device of another driver" }, ...TYPICAL_DEVICES],
    context,
  );
}

/** A claim's selectors see only the devices of its class, and those are known only for a vendor's stock class. */
export function checkClaimSelectors(
  expressions: readonly Field[],
  deviceClass: string | undefined,
  context: RuleContext,
): void {
  const ofClass = TYPICAL_DEVICES.filter(({ stockClass }) => stockClass === deviceClass);
  if (ofClass.length > 0) evaluateOn(expressions, ofClass, context);
  else evaluateOn(expressions, TYPICAL_DEVICES, context, ({ kind }) => kind !== "missing");
}

function evaluateOn(
  expressions: readonly Field[],
  devices: readonly SampleDevice[],
  context: RuleContext,
  isRelevant: (error: SelectorError) => boolean = () => true,
): void {
  let passing = devices;
  for (const field of expressions) {
    const expression = field.text();
    // The devices that reach the following selectors are then unknown too.
    if (expression === undefined) return;
    const selector = compileSelector(expression);
    const results = passing.map((device) => [device, selector(device)] as const);
    const problems = results.flatMap(([device, result]) =>
      typeof result === "object" && isRelevant(result) ? problemOf(result, device) : [],
    );
    context.report(field, checkSyntax(selector(OTHER_DRIVERS_DEVICE)) ?? problems[0] ?? checkMemorySize(expression));
    passing = results.flatMap(([device, result]) => (result === true ? device : []));
  }
}

function checkSyntax(result: boolean | SelectorError): Problem | Undetermined | undefined {
  if (typeof result === "boolean") return undefined;
  if (result.kind === "syntax") {
    return {
      severity: "breaking",
      message: "This is not CEL, so the API server refuses it.",
      fix: "Correct it, or use GpuClass.",
    };
  }
  if (result.kind !== "unsupported") return undefined;
  return {
    undetermined: true,
    message: "It uses a function that Plimsoll cannot evaluate, or has a wrong type.",
    fix: "Try it on a cluster, and record an exception.",
  };
}

function problemOf({ kind, name = "" }: SelectorError, { title, driver }: SampleDevice): Problem {
  if (kind !== "missing") {
    return {
      severity: "breaking",
      message: `It fails on ${title}, ${ABORTS}.`,
      fix: 'Check the types of its attributes. A quantity reads "70Gi", and a version has three parts.',
    };
  }
  const has = (device: DeviceFacts) =>
    [...device.attributes.keys(), ...device.capacity.keys()].some((key) => key.endsWith(`/${name}`));
  if (driver === OTHER_DRIVERS_DEVICE.driver || TYPICAL_DEVICES.some(has)) {
    return {
      severity: "practice",
      message: `It reads what ${title} lacks, ${ABORTS} on a node that has one.`,
      fix: CHECK_ATTRIBUTES_FIRST,
    };
  }
  return {
    severity: "notice",
    message: `It reads what ${title} is not known to have. If it is missing, the whole allocation is aborted.`,
    fix: "Compare its spelling with a ResourceSlice, and guard it with has().",
  };
}

/** Checks only whole numbers of GiB. Any other size was probably copied from a real device. */
function checkMemorySize(expression: string): Problem | undefined {
  const [, size = ""] =
    /\.memory\.(?:compareTo|isGreaterThan)\(quantity\(["'](\d+Gi)["']\)\)(?!\s*<)/.exec(expression) ?? [];
  const bytes = parseQuantity(size) ?? 0;
  const missed = memoryShortfallsAt(bytes).filter(({ soldAsGb }) => soldAsGb * 2 ** 30 === bytes);
  if (missed.length === 0 || !expression.includes(VENDORS.nvidia.driver)) return undefined;
  return {
    severity: "notice",
    message: "It asks for a size that some GPUs are sold with. They report less, and so do not match.",
    fix: "Ask for a tenth less, or for what a ResourceSlice shows.",
  };
}
