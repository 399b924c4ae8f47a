import { MeterMetric } from "../../../../kubernetes/gpu/meter";
import type { Topic } from "./topic";

const ofDevice = (field: string) => `max by (Hostname, gpu) (DCGM_FI_DEV_${field})`;
/** Both of the meter's pods report every claim. */
const held = (metric: string, by: string) => `sum by (${by}) (max by (claim_uid, ${by}) (${metric}))`;

export const gpus: Topic = {
  id: "gpus",
  title: "GPUs",
  alerts: {
    GpuMemoryFails: {
      when: `${ofDevice("ROW_REMAP_FAILURE")} > 0`,
      lasts: "1m",
      severity: "critical",
      summary: "GPU {{ $labels.gpu }} of {{ $labels.Hostname }} can no longer repair its memory.",
      fix: "Put it in a GpuQuarantine, and have it replaced.",
    },
    GpuTooHot: {
      when: `${ofDevice("GPU_TEMP")} > 85`,
      lasts: "10m",
      severity: "warning",
      summary: "GPU {{ $labels.gpu }} of {{ $labels.Hostname }} is above 85 °C.",
      fix: "Look at its cooling. It slows itself down meanwhile.",
    },
    GpuUseNotMetered: {
      when: `max by (namespace) (${MeterMetric.isCurrent}) == 0`,
      lasts: "10m",
      severity: "warning",
      summary: "No GpuMeter knows the current claims, so this time will be missing from the bill.",
      fix: "Read its log, and check that it reaches the API server.",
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
