import { GpuClass, GpuQuota, RegulatedNamespace, TrustDomain } from "plimsoll";
import { createNodes } from "../reference/nodes";

const machines = createNodes();
const onMachines = { dependsOn: machines?.workers };

const trust = new TrustDomain("identity", { domain: "prod.example.com" }, onMachines);
const h100 = new GpuClass("h100", { vendor: "nvidia", products: ["H100"], hourlyPrice: "3.6 EUR" });

/** The platform keeps the namespace and its limits, so that a team cannot raise its own. */
function admit(team: string, businessService: string, gpus: number) {
  const namespace = new RegulatedNamespace(team, {
    owner: team,
    businessService,
    criticality: "important",
    dataClassification: "confidential",
    access: { viewers: [`${team}-engineers`] },
  });
  const quota = new GpuQuota(
    team,
    { namespace: namespace.name, grants: { h100: { count: gpus } }, costCentre: team },
    { dependsOn: h100 },
  );
  return { namespace: quota.namespace, gpuClass: h100.name, priorityClassName: quota.priorityClassName };
}

// What the teams' stacks read. It is plain data, so they can be in any language.
export const trustDomain = trust.domain;
export const teams = { research: admit("research", "market-research", 2) };
