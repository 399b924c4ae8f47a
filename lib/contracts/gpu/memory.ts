const MIB = 2 ** 20;

/** A GPU whose driver reports less memory than it is sold with. */
export interface MemoryShortfall {
  /** As the driver names it. */
  readonly product: string;
  readonly soldAsGb: number;
  readonly reportedBytes: number;
}

/** As `nvidia-smi` prints them with ECC on. Other driver releases differ by a few hundred MiB. */
const SHORTFALLS: readonly MemoryShortfall[] = [
  { product: "Tesla T4", soldAsGb: 16, reportedBytes: 15_360 * MIB },
  { product: "NVIDIA A10", soldAsGb: 24, reportedBytes: 23_028 * MIB },
  { product: "NVIDIA A10G", soldAsGb: 24, reportedBytes: 23_028 * MIB },
  { product: "NVIDIA L4", soldAsGb: 24, reportedBytes: 23_034 * MIB },
  { product: "NVIDIA A40", soldAsGb: 48, reportedBytes: 46_068 * MIB },
  { product: "NVIDIA L40", soldAsGb: 48, reportedBytes: 46_068 * MIB },
  { product: "NVIDIA L40S", soldAsGb: 48, reportedBytes: 46_068 * MIB },
  { product: "NVIDIA H100 80GB HBM3", soldAsGb: 80, reportedBytes: 81_559 * MIB },
  { product: "NVIDIA H100 PCIe", soldAsGb: 80, reportedBytes: 81_559 * MIB },
  { product: "NVIDIA H100 NVL", soldAsGb: 94, reportedBytes: 95_830 * MIB },
  { product: "NVIDIA H200", soldAsGb: 141, reportedBytes: 143_771 * MIB },
  { product: "NVIDIA B200", soldAsGb: 180, reportedBytes: 183_359 * MIB },
];

/** The GPUs that are sold with at least this much memory, and yet report less. */
export function memoryShortfallsAt(bytes: number): MemoryShortfall[] {
  return SHORTFALLS.filter(({ soldAsGb, reportedBytes }) => reportedBytes < bytes && bytes <= soldAsGb * 2 ** 30);
}
