import * as pulumi from "@pulumi/pulumi";
import { HardenedWorkload } from "plimsoll";

/** An entry of the platform stack's output `teams`. */
interface TeamOutputs {
  readonly namespace: string;
  readonly gpuClass: string;
  readonly priorityClassName: string;
}

const platform = new pulumi.StackReference("platform", { name: new pulumi.Config().require("platformStack") });
const trustDomain = platform.requireOutput("trustDomain") as pulumi.Output<string>;
const ours = (platform.requireOutput("teams") as pulumi.Output<{ research: TeamOutputs }>).research;

const forecasts = new HardenedWorkload("forecasts", {
  namespace: ours.namespace,
  container: {
    image: "registry.example.com/research/forecasts:2.1.0",
    resources: { requests: { cpu: "1", memory: "4Gi" } },
    ports: [{ name: "http", port: 8080 }],
  },
  replicas: 1,
  gpus: { class: ours.gpuClass },
  priorityClassName: ours.priorityClassName,
  trustDomain,
  // Another team's workload, by name. That stack lists this one in its `calls`, and neither refers to the other.
  callers: [{ workload: "pricing", namespace: "trading" }],
});

export const host = forecasts.host;
