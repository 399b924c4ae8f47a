import { NO_SELECTOR_FIXED_IN } from "../../../../lib/kubernetes/dra/taint-rules";
import { formatMinor, type Minor } from "../../../../lib/kubernetes/version";
import { holdsUnknown, type Field } from "../../../../lib/util/field";
import { breaking, practice, type Problem } from "../../../engine/rule";

/** The first minors without selection by class or CEL, and with `all`. */
const NAMES_ONLY_FROM: Minor = 35;
const ALL_FROM: Minor = 38;

const NAME_DEVICES = "Name the driver and the pool, or use GpuQuarantine.";

const ON_EVERY_NODE = practice(
  "Devices have the same names on every node, so without a pool this taints one on each.",
  "Name the pool, which is usually the node's name.",
);

const MISUSED_ALL = breaking(
  "The API server takes `all` only if it is true and the selector has nothing else.",
  "Remove `all` and name the devices, or leave only `all: true`.",
);

/** Judges a DeviceTaintRule's selector, for a cluster that runs `current` today and then `target`. */
export function checkTaintRule(spec: Field, current: Minor, target: Minor): Problem | undefined {
  const selector = spec.get("deviceSelector");
  if (selector.isAbsent) return withoutSelector(spec, Math.min(current, target));
  const mayHave = (key: string) => !selector.get(key).isAbsent;
  const [hasDriver, hasPool, hasDevice] = ["driver", "pool", "device"].map(mayHave);
  if (holdsUnknown(selector.raw)) return undefined;

  const all = selector.get("all").boolean();
  if (all !== undefined && target >= ALL_FROM) {
    const namesDevices = ["driver", "pool", "device"].some((key) => selector.get(key).isPresent);
    return all && !namesDevices ? undefined : MISUSED_ALL;
  }
  if (hasPool || (target < NAMES_ONLY_FROM && ["deviceClassName", "selectors"].some(mayHave))) return undefined;
  if (hasDevice) return ON_EVERY_NODE;
  if (hasDriver) return undefined;
  const cause = all === undefined ? "An empty selector" : `${formatMinor(target)} has no \`all\`, so this selector`;
  const fix = target >= ALL_FROM ? `${NAME_DEVICES} If every device is meant, set \`all: true\`.` : NAME_DEVICES;
  return breaking(`${cause} taints every device of every driver in the cluster.`, fix);
}

function withoutSelector(spec: Field, oldest: Minor): Problem {
  if (oldest < NO_SELECTOR_FIXED_IN) {
    const message = `With no selector, the scheduler of ${formatMinor(oldest)} applies the taint to every device in the cluster.`;
    // The effect None stops nothing.
    if (spec.get("taint", "effect").raw === "None") return practice(message, NAME_DEVICES);
    return { ...breaking(message, NAME_DEVICES), recordedAs: "practice" };
  }
  const exception = oldest === NO_SELECTOR_FIXED_IN ? ", except on 1.37.0, where it taints every device" : "";
  return practice(`With no selector the rule taints nothing${exception}.`, NAME_DEVICES);
}
