import { missedBy } from "../../kubernetes/gpu/memory";
import { GpuVendor } from "../../kubernetes/gpu/vendors";
import { parseQuantity } from "../../kubernetes/quantity";
import { productPattern, type Wanted } from "./selectors";

const GIB = 2 ** 30;
const SOLD_SIZES_GB = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 288];

/** Says so if `minMemory` looks like the size on the box, which the GPUs that it is meant for do not report. */
export function memoryWarning({ vendor, products, minMemory, migProfile }: Wanted): string | undefined {
  const wanted = parseQuantity(minMemory ?? "");
  if (wanted === undefined) return undefined;
  const start = `minMemory is ${minMemory ?? ""}, but`;

  if (migProfile !== undefined) {
    const nominal = Number(/(\d+)gb/.exec(migProfile)?.[1]);
    if (wanted < nominal * GIB) return undefined;
    return `${start} a ${migProfile} slice reports less, so the class matches nothing. Remove it: the profile decides the size.`;
  }
  if (vendor !== GpuVendor.Nvidia) {
    if (!SOLD_SIZES_GB.includes(wanted / GIB)) return undefined;
    return `${start} a GPU that is sold with that much may report less, and then does not match. Ask for ${wanted / GIB - 1}Gi.`;
  }

  const isMeant = (name: string) => !products || new RegExp(productPattern(products)).test(name.toLowerCase());
  const missed = missedBy(wanted).filter(({ product }) => isMeant(product));
  if (missed.length === 0) return undefined;
  const reported = missed.map(({ product, reportedBytes }) => `${product}: ${(reportedBytes / GIB).toFixed(1)}Gi`);
  const enough = Math.floor(Math.min(...missed.map(({ reportedBytes }) => reportedBytes)) / GIB - 0.5);
  return `${start} GPUs that are sold with that much report less (${reported.join(", ")}), so they do not match. Ask for ${enough}Gi.`;
}
