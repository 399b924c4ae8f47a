import type { Field } from "../../../util/field";
import type { NodeFacts } from "../facts";

/** The result of a control. "undetermined" means that the evidence for it could not be read. */
export const CisStatus = {
  Pass: "pass",
  Fail: "fail",
  NotApplicable: "not-applicable",
  Undetermined: "undetermined",
} as const;
export type CisStatus = (typeof CisStatus)[keyof typeof CisStatus];

/** The result of one worker-node control of the CIS Kubernetes Benchmark on one node. */
export interface CisResult {
  /** The control's number in the benchmark, such as "4.2.1". */
  readonly id: string;
  /** What the control requires. */
  readonly title: string;
  /** The control's result. */
  readonly status: CisStatus;
  /** What was observed, or why nothing could be. */
  readonly evidence: string;
}

export interface NodeObservation {
  /** The kubelet's /configz. */
  readonly config: Field | undefined;
  readonly facts: NodeFacts | undefined;
  readonly kubeProxyConfig: string | undefined;
  readonly proxyReplacement: string | undefined;
}

export type ControlOutcome = Pick<CisResult, "status" | "evidence">;

export interface Control extends Pick<CisResult, "id" | "title"> {
  readonly evaluate: (observed: NodeObservation) => ControlOutcome;
}

export const passIf = (passes: boolean, evidence: string): ControlOutcome => ({
  status: passes ? "pass" : "fail",
  evidence,
});
export const undetermined = (evidence: string): ControlOutcome => ({ status: "undetermined", evidence });
export const notApplicable = (evidence: string): ControlOutcome => ({ status: "not-applicable", evidence });
