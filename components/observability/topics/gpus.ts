import { MeterMetric } from "../../../lib/contracts/gpu/meter";
import type { Topic } from "./topic";

const ofDevice = (field: string) => `max by (Hostname, gpu) (DCGM_FI_DEV_${field})`;
/** Both of the meter's pods report every claim. */
const held = (metric: string, by: string) => `sum by (${by}) (max by (claim_uid, ${by}) (${metric}))`;

export const gpus: Topic = {
  id: "gpus",
  title: "GPUs",
  alerts: {
    GpuMemoryFails: {
      expr: `${ofDevice("ROW_REMAP_FAILURE")} > 0`,
      for: "1m",
      severity: "critical",
      summary: "GPU {{ $labels.gpu }} of {{ $labels.Hostname }} can no longer repair its memory.",
      description: "Put it in a GpuQuarantine, and have it replaced.",
    },
    GpuTooHot: {
      expr: `${ofDevice("GPU_TEMP")} > 85`,
      for: "10m",
      severity: "warning",
      summary: "GPU {{ $labels.gpu }} of {{ $labels.Hostname }} is above 85 °C.",
      description: "Look at its cooling. It slows itself down meanwhile.",
    },
    GpuUseNotMetered: {
      expr: `max by (namespace) (${MeterMetric.isCurrent}) == 0`,
      for: "10m",
      severity: "warning",
      summary: "No GpuMeter knows the current claims, so this time will be missing from the bill.",
      description: "Read its log, and check that it reaches the API server.",
    },
  },
  panels: [
    {
      title: "Devices held",
      unit: "short",
      legend: "{{class}} in {{claim_namespace}}",
      query: held(MeterMetric.devices, "class, claim_namespace"),
    },
    {
      title: "Cost an hour",
      unit: "short",
      legend: "{{cost_centre}} ({{currency}})",
      query: held(MeterMetric.costPerHour, "cost_centre, currency"),
    },
    { title: "Utilisation", unit: "percent", legend: "{{Hostname}} {{gpu}}", query: ofDevice("GPU_UTIL") },
    { title: "Memory in use", unit: "bytes", legend: "{{Hostname}} {{gpu}}", query: `${ofDevice("FB_USED")} * 2^20` },
    { title: "Temperature", unit: "celsius", legend: "{{Hostname}} {{gpu}}", query: ofDevice("GPU_TEMP") },
  ],
};
