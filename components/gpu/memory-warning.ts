import { memoryShortfallsAt } from "../../lib/contracts/gpu/memory";
import { GpuVendor } from "../../lib/kubernetes/dra/vendors";
import { parseQuantity } from "../../lib/kubernetes/quantity";
import { productPattern, type DeviceFilter } from "../pod/gpu/selectors";

const GIB = 2 ** 30;
const ADVERTISED_SIZES_GB = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 288];

/** Returns a warning if `minMemory` looks like an advertised size, because GPUs report less and would not match. */
export function memoryWarning({ vendor, products, minMemory, migProfile }: DeviceFilter): string | undefined {
  const wanted = parseQuantity(minMemory ?? "");
  if (wanted === undefined) return undefined;
  const prefix = `minMemory is ${minMemory ?? ""}, but`;

  if (migProfile !== undefined) {
    const nominal = Number(/(\d+)gb/.exec(migProfile)?.[1]);
    if (wanted < nominal * GIB) return undefined;
    return `${prefix} a ${migProfile} slice reports less, so the class matches nothing. Remove it: the profile decides the size.`;
  }
  if (vendor !== GpuVendor.Nvidia) {
    if (!ADVERTISED_SIZES_GB.includes(wanted / GIB)) return undefined;
    return `${prefix} a GPU that is sold with that much may report less, and then does not match. Ask for ${wanted / GIB - 1}Gi.`;
  }

  const isSelected = (name: string) => !products || new RegExp(productPattern(products)).test(name.toLowerCase());
  const missed = memoryShortfallsAt(wanted).filter(({ product }) => isSelected(product));
  if (missed.length === 0) return undefined;
  const reported = missed.map(({ product, reportedBytes }) => `${product}: ${(reportedBytes / GIB).toFixed(1)}Gi`);
  const enough = Math.floor(Math.min(...missed.map(({ reportedBytes }) => reportedBytes)) / GIB - 0.5);
  return `${prefix} GPUs that are sold with that much report less (${reported.join(", ")}), so they do not match. Ask for ${enough}Gi.`;
}
