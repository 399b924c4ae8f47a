import type { NodeMessage } from "./drift";
import type { CisResult } from "../../lib/contracts/nodes/cis";
import type { NodeFacts } from "../../lib/contracts/nodes/facts";

// These are the fields of the JSON output, so their names are API.

export interface Observations {
  readonly drift: readonly NodeMessage[];
  readonly notInspected: readonly NodeMessage[];
  readonly cis: readonly CisResult[];
  readonly facts?: NodeFacts;
}

export interface NodeAudit extends Observations {
  readonly name: string;
  readonly pool: string;
  readonly status: "clean" | "failed" | "not-inspected";
  readonly hasRecord: boolean;
}

export interface AuditReport {
  readonly context: string;
  readonly nodes: readonly NodeAudit[];
  /** Each node counts once, so the three counts add up to `nodes`. */
  readonly summary: Readonly<Record<"nodes" | "clean" | "failed" | "notInspected", number>>;
  readonly fixes: readonly string[];
}

const failsAControl = ({ cis }: Observations) => cis.some(({ status }) => status === "fail");

export function statusOf(observations: Observations): NodeAudit["status"] {
  if (observations.drift.length > 0 || failsAControl(observations)) return "failed";
  return observations.notInspected.length > 0 ? "not-inspected" : "clean";
}

export function summariseAudit(context: string, nodes: readonly NodeAudit[]): AuditReport {
  const count = (wanted: NodeAudit["status"]) => nodes.filter(({ status }) => status === wanted).length;
  const summary = {
    nodes: nodes.length,
    clean: count("clean"),
    failed: count("failed"),
    notInspected: count("not-inspected"),
  };
  return { context, nodes, summary, fixes: fixesFor(nodes.filter(({ status }) => status === "failed")) };
}

function fixesFor(failed: readonly NodeAudit[]): string[] {
  const pools = [...new Set(failed.filter(({ hasRecord }) => hasRecord).map(({ pool }) => `"${pool}"`))];
  return [
    failed.some(failsAControl) &&
      "A control that fails with no drift behind it takes another setting: see docs/cis.md.",
    failed.some(({ hasRecord }) => !hasRecord) && "Replace a node that has no record, since no pool changes it.",
    pools.length > 0 && `Change the \`revision\` of ${new Intl.ListFormat("en").format(pools)}, and run \`pulumi up\`.`,
  ].filter((fix) => fix !== false);
}
